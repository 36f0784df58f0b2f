// A Channel over MPI. MPI's own errors end the whole job, which a rerun then resumes.
#include <mpi.h>

#include <list>

#include "engine/ranks/channel.hpp"

namespace stretto::host {
namespace {

class MpiChannel final : public Channel {
 public:
  MpiChannel() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count_);
  }

  ~MpiChannel() override {
    for (Outgoing& message : outgoing_) MPI_Wait(&message.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int rank_count() const override { return rank_count_; }

  void send(int receiver, std::string bytes) override {
    Outgoing& message = outgoing_.emplace_back(Outgoing{std::move(bytes), MPI_REQUEST_NULL});
    MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, receiver, 0,
              MPI_COMM_WORLD, &message.request);
  }

  std::optional<Envelope> poll() override {
    outgoing_.remove_if([](Outgoing& message) {
      int sent = 0;
      MPI_Test(&message.request, &sent, MPI_STATUS_IGNORE);
      return sent != 0;
    });
    int waiting = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    // A first probe may only fetch the message from the network, for a second one to find.
    if (waiting == 0) MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (waiting == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Envelope envelope{status.MPI_SOURCE, std::string(static_cast<std::size_t>(size), '\0')};
    MPI_Recv(envelope.bytes.data(), size, MPI_BYTE, envelope.sender, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return envelope;
  }

 private:
  struct Outgoing {
    std::string bytes;
    MPI_Request request;
  };

  int rank_ = 0;
  int rank_count_ = 1;
  std::list<Outgoing> outgoing_;
};

}  // namespace
}  // namespace stretto::host

stretto::host::Channel* stretto_open_channel() {
  int provided = 0;
  if (MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided) != MPI_SUCCESS ||
      provided < MPI_THREAD_SERIALIZED) {
    return nullptr;
  }
  return new stretto::host::MpiChannel();
}
