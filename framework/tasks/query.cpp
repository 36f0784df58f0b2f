#include "tasks/query.hpp"

#include <numeric>

#include "tasks/classify/vote.hpp"

namespace stretto::host {
namespace {

// The engine's corpus ends with these queries.
void answer_together(Engine& engine, std::span<const std::size_t> queries,
                     std::vector<QueryAnswer>& answers) {
  const Classes classes = classes_of(engine.corpus());
  const Experiment& experiment = engine.experiment();
  const Corpus& corpus = engine.corpus();
  const QuerySpec& spec = *experiment.query;
  PairGrid grid(engine, query_layout(corpus));
  PieceList everyone(corpus.size);
  std::iota(everyone.begin(), everyone.end(), 0);

  std::map<Method, Ranking> among_labelled;
  for (const Method method : spec.methods) {
    std::vector<const Ranking*> voting;
    for (const Method voter : experiment.voters(method)) {
      Ranking& ranking = among_labelled[voter];
      if (ranking.empty()) {
        ranking = rank_pieces(grid, voter, corpus, classes, classes.labelled, spec.neighbours);
      }
      voting.push_back(&ranking);
    }
    const Ranking among_all =
        experiment.has_distances(method)
            ? rank_pieces(grid, method, corpus, classes, everyone, spec.neighbours)
            : Ranking(corpus.pieces.size());
    for (std::size_t piece = corpus.size; piece < corpus.pieces.size(); ++piece) {
      answers.push_back({queries[piece - corpus.size], method,
                         vote(voting, piece, classes, spec.neighbours), among_all[piece].nearest});
    }
  }
}

}  // namespace

// A query that lacks a column of the corpus is compared without it. So that this affects no other
// query, those that lack the same columns get an engine of their own.
std::vector<QueryAnswer> answer_queries(Engine& engine) {
  const Corpus& corpus = engine.corpus();
  std::map<std::vector<std::string>, std::vector<std::size_t>> by_columns;
  for (std::size_t query = 0; query < corpus.queries.size(); ++query) {
    std::vector<std::string> columns = corpus.shared_columns;
    std::erase_if(columns,
                  [&](const auto& name) { return !corpus.queries[query].table.has(name); });
    by_columns[columns].push_back(query);
  }
  EngineOptions options = engine.options();
  options.other_ranks = nullptr;  // they have the corpus alone, and the work is only linear
  std::vector<QueryAnswer> answers;
  for (const auto& [columns, queries] : by_columns) {
    const Corpus extended = with_queries(corpus, queries);
    Engine own(engine.experiment(), extended, options);
    answer_together(own, queries, answers);
    engine.add_counts(own.counts());
  }
  std::ranges::stable_sort(answers, {}, &QueryAnswer::query);
  return answers;
}

}  // namespace stretto::host
