pqledger_library(base
  SOURCES csv.cpp csv_numbers.cpp
          fields.cpp hex.cpp json_reader.cpp json_writer.cpp
          line_reader.cpp names.cpp output.cpp parallel.cpp random.cpp
          shell.cpp text.cpp toml.cpp toml_writer.cpp units.cpp limits.cpp
  PUBLIC fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson
          tomlplusplus::tomlplusplus TBB::tbb ZLIB::ZLIB)
pqledger_batch(pqledger_base)
