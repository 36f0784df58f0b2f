// The forward algorithm for one first melody and many second ones, a pair in each SIMD lane.
// No operation mixes lanes, so a result depends on neither the batch nor the processor.
#pragma once

#include <stretto/plugin.hpp>

#include "compressor/edit/model.hpp"

namespace stretto::edit {

// Shifts go through the kernel in twos, which share the work on rhythm and hide its latency.
constexpr std::size_t shifts_at_once = 2;
constexpr std::size_t most_lanes = 16;

// The first melody as the kernel reads it. For each note of the second, the kernel looks up the
// span of slots that the first uses, once, and each note of the first names its place in the span.
struct Source {
  const float* table = nullptr;
  Route<float> route;
  PerAspect<int> first_slots{};
  PerAspect<int> slot_counts{};
  std::vector<PerAspect<std::uint16_t>> lookups;  // times most_lanes
  std::vector<float> start;  // the probability of reaching each position before any note
  float start_free = 0;
};

struct Job {
  const Melody* second = nullptr;
  std::size_t pair = 0;
  std::size_t shifts_wanted = 0;
  std::array<int, shifts_at_once> shifts{};
  // Results: the probability over the background's is fraction * 2^exponent.
  std::array<float, shifts_at_once> fractions{};
  std::array<std::int32_t, shifts_at_once> exponents{};
};

struct Match {
  double saving = 0;  // C(y) - C(y given x), in bits
  int shift = 0;      // the one that saves most
};

class Batch {
 public:
  Batch(std::size_t shifts_tried, Host host) : shifts_tried_(shifts_tried), host_(host) {}

  // Both must outlive the calls to `match`.
  void set_first(const Model& model, const Melody& first);

  // Valid until the next call.
  std::span<const Match> match(std::span<const Melody* const> seconds);

 private:
  std::size_t shifts_tried_;
  Host host_;
  const Model* model_ = nullptr;
  const Melody* first_ = nullptr;
  Source source_;
  std::vector<Job> jobs_;
  std::vector<Job*> queue_;
  std::vector<float> scratch_;
  std::vector<Match> matches_;
};

// Fills the results of each job.
void run_jobs(const Source& source, std::span<Job* const> jobs, std::vector<float>& scratch,
              Host host);

}  // namespace stretto::edit
