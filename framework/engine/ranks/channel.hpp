// Messages between the processes of one run. The MPI module implements it; it is a library apart,
// so that the program starts, and installs, without MPI.
#pragma once

#include <optional>
#include <string>

namespace stretto::host {

struct Envelope {
  int sender = 0;
  std::string bytes;
};

// One thread at a time may use it. Messages between two ranks arrive in order.
class Channel {
 public:
  virtual ~Channel() = default;

  virtual int rank() const = 0;
  virtual int rank_count() const = 0;

  // Does not wait for the receiver.
  virtual void send(int receiver, std::string bytes) = 0;

  // Does not wait for a message.
  virtual std::optional<Envelope> poll() = 0;
};

}  // namespace stretto::host

// The module's one export. The caller owns the result, which is null if MPI cannot start.
extern "C" __attribute__((visibility("default"))) stretto::host::Channel* stretto_open_channel();
