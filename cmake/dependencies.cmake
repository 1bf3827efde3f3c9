# Everything comes from the distribution; the build downloads nothing.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(secp256k1 REQUIRED IMPORTED_TARGET libsecp256k1>=0.2.0)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
# GMP is LGPL, so it is linked dynamically.
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx gmp)
