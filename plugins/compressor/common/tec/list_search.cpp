#include "list_search.hpp"

#include <limits>

namespace stretto::tec {
namespace {

constexpr std::size_t batch_size = 64;

void prefetch(std::span<const Pair> pairs) {
  __builtin_prefetch(pairs.data());
  __builtin_prefetch(pairs.data() + pairs.size() / 2);
  __builtin_prefetch(pairs.data() + pairs.size());
}

}  // namespace

void ListSearch::start(const PointSet& points, const Progress& progress, Host host) {
  points_ = &points;
  progress_ = &progress;
  host_ = host;
  members_.clear();
  least_size_ = 3;
}

void ListSearch::run_round(Contest& contest) {
  if (members_.empty() || in_play() < members_.size() / 3) {
    build(least_size_);
  } else if (progress_->removes_points() && table_.count() > 0) {
    runs_.keep(progress_->uncovered);
    filter_.keep(progress_->uncovered);
  }
  search(contest);
  if (least_size_ > 2 && contest.bar() <= parallelogram_ratio) {
    build(2);
    search(contest);
  }
}

void ListSearch::build(std::size_t least_size) {
  members_.assign(progress_->in_play(*points_).begin(), progress_->in_play(*points_).end());
  least_size_ = least_size;
  table_.build(*points_, members_, least_size, host_);
  favourites_.clear();
  open_.clear();
  floor_ = std::numeric_limits<Level>::max();
  bounds_.clear();
  bounds_.reserve(table_.count());
  std::size_t largest = 0;
  for (std::size_t mtp = 0; mtp < table_.count(); ++mtp) {
    const std::size_t size = table_.pairs(mtp).size();
    const Level ceiling = level_of(best_ratio(size, members_.size()));
    bounds_.push_back({ceiling, ceiling});
    if (size > table_.pairs(largest).size()) largest = mtp;
    count_work(4);
  }
  if (table_.count() == 0) return;

  // Longer lists leave more places for witnesses to rule out.
  seats_ = table_.mean_size() < 16 ? 4 : 6;
  witnesses_.assign(table_.count() * seats_, {});
  runs_.assign(*points_, members_, table_.pairs(largest).front());
  filter_.assign(*points_);
  filter_.keep(members_);
}

void ListSearch::search(Contest& contest) {
  // Trying the favourites first raises the bar for the rest.
  std::ranges::reverse(favourites_);
  review(std::span(favourites_).first(std::min(favourites_.size(), batch_size)), contest);
  next_favourites_.clear();
  scan(contest);

  // The floor keeps a little under the bar, which seldom sinks far in one round.
  const auto under_the_bar = [&] { return static_cast<Level>(level_of(contest.bar()) * 15 / 16); };
  if (level_of(contest.bar()) < floor_) {
    floor_ = under_the_bar();
    open_.clear();
    open_.reserve(bounds_.size());
    for (std::uint32_t mtp = 0; mtp < bounds_.size(); ++mtp) {
      if (bounds_[mtp].ceiling >= floor_) open_.push_back(mtp);
    }
    scan(contest);
  }
  floor_ = std::max(floor_, under_the_bar());
  favourites_.swap(next_favourites_);
}

// Reviews each open MTP whose bound no longer rules it out.
void ListSearch::scan(Contest& contest) {
  const Point* const lengths = runs_.lengths();
  std::array<std::uint32_t, batch_size> due;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < open_.size();) {
    const Level bar = level_of(contest.bar());
    const std::size_t end = std::min<std::size_t>(open_.size(), i + 65536);
    std::size_t count = 0;
    for (; i < end && count < batch_size; ++i) {
      const std::uint32_t mtp = open_[i];
      const Bound bound = bounds_[mtp];
      const Pair* const witnesses = witnesses_of(mtp);
      const auto remains = [&](std::size_t seat) {
        return std::min(lengths[witnesses[seat].from], lengths[witnesses[seat].to]);
      };
      Point least = std::min({remains(0), remains(1), remains(2), remains(3)});
      if (seats_ > 4) least = std::min({least, remains(4), remains(5)});
      const unsigned holds = (least != 0 ? 1 : 0) & (bound.level < bar ? 1 : 0);
      due[count] = open_[kept] = mtp;
      count += (1 - holds) & (bound.ceiling >= bar ? 1 : 0);
      kept += bound.ceiling >= floor_ ? 1 : 0;
    }
    review(std::span(due).first(count), contest);
    count_work(count < batch_size ? 65536 : 0);
  }
  open_.resize(kept);
}

// Each step is taken for the whole batch, so that the waits for memory overlap.
void ListSearch::review(std::span<const std::uint32_t> mtps, Contest& contest) {
  std::array<Case, batch_size> cases;
  std::size_t count = 0;
  for (std::size_t i = 0; i < mtps.size(); ++i) {
    if (i + 4 < mtps.size()) prefetch(table_.pairs(mtps[i + 4]));
    cases[count].mtp = mtps[i];
    count += call_witnesses(mtps[i], contest.bar()) ? 1 : 0;
  }
  for (Case& each : std::span(cases).first(count)) {
    each.places = lead_with_rarest_pair(witnesses_of(each.mtp));
    prefetch(each.places);
  }
  Level bar = level_of(contest.bar());
  for (const Case& each : std::span(cases).first(count)) {
    const bool may_reach_bar = find_anchors_of_witnesses(each, bar);
    // An MTP of the least size cannot lose a witness and stay a candidate.
    Bound& bound = bounds_[each.mtp];
    if (table_.pairs(each.mtp).size() == least_size_) bound.ceiling = bound.level;
    if (!may_reach_bar) continue;
    examine(each.mtp, contest);
    bar = level_of(contest.bar());
  }
}

// Calls the MTP's lowest and highest points, then the next highest and the next lowest. Returns
// false if its size alone rules it out.
bool ListSearch::call_witnesses(std::uint32_t mtp, Ratio bar) {
  const std::span<const Pair> pairs =
      in_play() == members_.size() ? table_.pairs(mtp) : table_.prune(mtp, runs_.lengths());
  const std::size_t size = pairs.size();
  count_work(size + 64);
  Bound& bound = bounds_[mtp];
  bound.ceiling = size < least_size_ ? 0 : level_of(best_ratio(size, in_play()));
  bound.level = bound.ceiling;
  if (size < least_size_) return false;
  Pair* const witnesses = witnesses_of(mtp);
  witnesses[0] = pairs[0];
  witnesses[1] = pairs[size - 1];
  witnesses[2] = pairs[size > 2 ? size - 2 : 1];
  witnesses[3] = pairs[size > 3 ? 1 : 0];
  return best_ratio(size, in_play()) >= bar && Ratio{in_play(), size + 1} >= bar;
}

// A low witness and a high one fit wherever there is a pair like theirs. This moves to the front
// the two that fit in the fewest places, and returns those places.
std::span<const Pair> ListSearch::lead_with_rarest_pair(Pair* witnesses) const {
  const std::array called{witnesses[0], witnesses[1], witnesses[2], witnesses[3]};
  const auto low = [&](std::size_t choice) { return called[3 * (choice / 2)]; };
  const auto high = [&](std::size_t choice) { return called[1 + choice % 2]; };
  std::array<std::span<const Pair>, 4> places{table_.pairs_like({low(0).from, high(0).from})};
  if (seats_ == 4 || places[0].size() < 16) return places[0];  // rare enough

  // The choice rides in the low bits of the size, so that finding the least takes no branch.
  std::size_t best = 4 * places[0].size();
  for (std::size_t choice = 1; choice < 4; ++choice) {
    places[choice] = table_.pairs_like({low(choice).from, high(choice).from});
    best = std::min(best, 4 * places[choice].size() + choice);
  }
  best %= 4;
  std::ranges::copy(std::array{low(best), high(best), high(3 - best), low(3 - best)}, witnesses);
  return places[best];
}

// Bounds the MTP by as few witnesses as will do, since fewer last longer. Returns false if they
// rule it out. Otherwise the anchors include every place where they all fit.
bool ListSearch::find_anchors_of_witnesses(Case review, Level bar) {
  const std::span<const Pair> pairs = table_.pairs(review.mtp);
  Pair* const witnesses = witnesses_of(review.mtp);
  const Point origin = witnesses[0].from;
  const auto third_fits = filter_.test_after({origin, witnesses[2].from});
  const auto fourth_fits = filter_.test_after({origin, witnesses[3].from});
  std::size_t with_three = 0;
  std::size_t with_four = 0;
  for (const Pair place : review.places) {
    with_three += third_fits(place.from);
    with_four += third_fits(place.from) & fourth_fits(place.from);
  }
  count_work(review.places.size());

  // A list that was too short to keep held the MTP's own two places.
  const auto level_with = [&](std::size_t places) {
    return level_of(best_ratio(pairs.size(), std::max<std::size_t>(places, 2)));
  };
  const Level level_of_three = level_with(with_three);
  const unsigned three_suffice = (with_three == with_four ? 1 : 0) | (level_of_three < bar ? 1 : 0);
  Level& level = bounds_[review.mtp].level;
  level = level_with(with_four + (with_three - with_four) * three_suffice);
  witnesses[3] = witnesses[3 - three_suffice];
  if (seats_ > 4) witnesses[4] = witnesses[5] = witnesses[3];
  if (level < bar) return false;

  anchors_.clear();
  if (review.places.empty()) anchors_ = {origin, witnesses[0].to};
  for (const auto [from, to] : review.places) {
    if ((third_fits(from) & fourth_fits(from)) == 0) continue;
    if (runs_.lengths()[from] != 0 && runs_.lengths()[to] != 0) anchors_.push_back(from);
  }
  // Further points, from both ends in turn, take the spare seats if they rule out some place.
  const std::size_t most_tries = std::min<std::size_t>(pairs.size(), 16);
  std::size_t seat = 4;
  for (std::size_t i = 2; (level = level_with(anchors_.size())) >= bar; ++i) {
    if (seat == seats_ || anchors_.size() == 2 || i >= most_tries) return true;
    const std::size_t before = anchors_.size();
    const Pair next = pairs[i % 2 == 0 ? i : pairs.size() - i];
    keep_anchors_with({next.from, 1}, origin);
    if (anchors_.size() < before) witnesses[seat++] = next;
  }
  return false;
}

// Finds the MTP's translators and its coverage, for as long as it can still reach the bar.
void ListSearch::examine(std::uint32_t mtp, Contest& contest) {
  Bound& bound = bounds_[mtp];
  const std::span<const Pair> pairs = table_.pairs(mtp);
  const std::size_t size = pairs.size();
  const Point origin = witnesses_of(mtp)[0].from;
  runs_.split(pairs, pattern_runs_);
  for (const Run run : pattern_runs_) {
    if (anchors_.size() == 2 || best_ratio(size, anchors_.size()) < contest.bar()) break;
    keep_anchors_with(run, origin);
  }
  if (!progress_->removes_points()) bound.ceiling = level_of(best_ratio(size, anchors_.size()));
  const std::size_t length = size + anchors_.size() - 1;
  if (Ratio{std::min(size * anchors_.size(), in_play()), length} < contest.bar()) return;

  const auto [covered, newly_covered] =
      runs_.cover(pattern_runs_, origin, anchors_, progress_->is_uncovered);
  count_work(pattern_runs_.size() * anchors_.size() + covered);
  const Ratio ratio{covered, length};
  if (!progress_->removes_points()) bound.ceiling = newly_covered > length ? level_of(ratio) : 0;
  if (newly_covered <= length) return;
  next_favourites_.push_back(mtp);
  if (ratio < contest.bar()) return;

  pattern_.clear();
  for (const Pair pair : pairs) pattern_.push_back(pair.from);
  contest.enter(pattern_, anchors_, origin, covered);
  count_work(256 * length);
}

void ListSearch::keep_anchors_with(Run run, Point origin) {
  const Point* const lengths = runs_.lengths();
  std::size_t kept = 0;
  for (const Point anchor : anchors_) {
    anchors_[kept] = anchor;
    kept += lengths[points_->image(anchor, {origin, run.first})] >= run.length ? 1 : 0;
  }
  count_work(anchors_.size());
  anchors_.resize(kept);
}

void ListSearch::count_work(std::size_t steps) {
  work_ += steps;
  if (work_ < 1 << 19) return;
  work_ = 0;
  host_.stop_if_cancelled();
}

}  // namespace stretto::tec
