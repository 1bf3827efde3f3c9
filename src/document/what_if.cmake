# The base64 of a SHA-256, which is how a Content-Security-Policy names a script.
function(pqledger_policy_hash result text)
  set(alphabet "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
  string(SHA256 hex "${text}")
  set(hash "")
  foreach(bit RANGE 0 252 6)
    math(EXPR start "${bit} / 4")
    string(SUBSTRING "${hex}0" ${start} 2 byte)
    math(EXPR index "(0x${byte} >> (2 - ${bit} % 4)) & 63")
    string(SUBSTRING "${alphabet}" ${index} 1 letter)
    string(APPEND hash "${letter}")
  endforeach()
  set(${result} "${hash}=" PARENT_SCOPE)
endfunction()

# Gives `target` what_if.inc: `style`, the scripts after it as one, and the policy that allows that.
function(pqledger_embed_panel target style)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${style} ${ARGN})
  file(READ ${style} css)
  set(script "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND script "\n${text}")
  endforeach()
  # A browser hashes the script after it has made every line end in LF.
  string(REPLACE "\r" "" script "${script}")
  pqledger_policy_hash(hash "${script}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  file(CONFIGURE OUTPUT "${folder}/what_if.inc" @ONLY CONTENT [[
constexpr std::string_view kPanelScript = R"embedded(@script@)embedded";
constexpr std::string_view kPanelPolicy = "script-src 'sha256-@hash@'";
constexpr std::string_view kPanelStyle = R"embedded(@css@)embedded";
]])
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
