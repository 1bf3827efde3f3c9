#pragma once

#include <stdexcept>

namespace pqledger {

/// The work failed although its input was acceptable. The command line exits with status 1.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A bad argument or file. The message names the place, the cause and the remedy. The command line
/// exits with status 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The caller asked for the work to stop.
class Cancelled : public Error {
 public:
  using Error::Error;
};

}  // namespace pqledger
