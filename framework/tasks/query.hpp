// [query]: the nearest pieces to new ones, and their likely labels.
#pragma once

#include <vector>

#include "engine/engine.hpp"
#include "tasks/classify/ranking.hpp"

namespace stretto::host {

struct QueryAnswer {
  std::size_t query = 0;
  Method method = 0;
  ClassIndex predicted = no_class;
  std::vector<Neighbour> nearest;  // none for a vote
};

// Query by query. Only the queries' own rows are computed.
std::vector<QueryAnswer> answer_queries(Engine& engine);

}  // namespace stretto::host
