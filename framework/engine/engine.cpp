#include "engine/engine.hpp"

#include <numeric>

#include "engine/ranks/coordinator.hpp"
#include "engine/sizer.hpp"

namespace stretto::host {

Engine::Engine(const Experiment& experiment, const Corpus& corpus, EngineOptions options)
    : experiment_(experiment),
      corpus_(corpus),
      options_(std::move(options)),
      cache_(options_.cache),
      block_store_(options_.scratch_folder, options_.memory_for_sizes),
      all_pairs_(*this, square_layout(corpus)) {}

void Engine::check() {
  const std::vector<Method> paired = experiment_.paired_chains();
  for (Method chain = 0; chain < experiment_.chains.size(); ++chain) {
    const auto viewed = inputs(chain);
    if (std::ranges::count(paired, chain) > 0) viewed->check_pair_lengths();
  }
}

// Viewing is cheap, so a long sweep over a large corpus forgets its views and makes them again.
std::shared_ptr<const ChainInputs> Engine::inputs(Method chain) {
  constexpr std::size_t memory_for_inputs = std::size_t{200} << 20U;
  if (const auto found = inputs_.find(chain); found != inputs_.end()) return found->second;
  if (inputs_memory_ > memory_for_inputs) {
    inputs_.clear();
    inputs_memory_ = 0;
  }
  const auto made = std::make_shared<const ChainInputs>(experiment_.chains[chain], corpus_);
  inputs_memory_ += made->memory();
  keys_[chain] = made->corpus_key();
  return inputs_[chain] = made;
}

Hash Engine::key(Method chain) {
  if (!keys_.contains(chain)) inputs(chain);
  return keys_[chain];
}

const std::vector<double>& Engine::sizes(Method chain) {
  std::vector<double>& sizes = sizes_[key(chain)];
  if (!sizes.empty()) return sizes;
  const auto pieces = std::make_shared<PieceList>(corpus_.pieces.size());
  std::iota(pieces->begin(), pieces->end(), 0);
  run(chain, "sizes, " + experiment_.name(chain), {{{alone}, pieces}},
      [&sizes](std::size_t /*request*/, std::span<const double> computed) {
        sizes.assign(computed.begin(), computed.end());
      });
  return sizes;
}

void Engine::size_pairs(Method chain, std::vector<Request> requests, Schedule::Deliver deliver) {
  inputs(chain)->check_pair_lengths();
  add_counts(run(chain, experiment_.name(chain), std::move(requests), std::move(deliver)));
}

void Engine::add_counts(PairCounts more) {
  counts_.computed += more.computed;
  counts_.cached += more.cached;
}

PairCounts Engine::run(Method chain, const std::string& title, std::vector<Request> requests,
                       Schedule::Deliver deliver) {
  const auto viewed = inputs(chain);
  ChainCache cache(cache_, *viewed);
  Schedule schedule(title, std::move(requests), cache, std::move(deliver));
  Sizer sizer(viewed);
  const auto work_here = [&] { sizer.work(schedule); };
  if (options_.other_ranks == nullptr) {
    work_here();
  } else {
    options_.other_ranks->share(chain, key(chain), schedule, work_here);
  }
  cache_.flush();
  return schedule.counts();
}

}  // namespace stretto::host
