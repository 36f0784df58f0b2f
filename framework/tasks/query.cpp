#include "tasks/query.hpp"

#include <numeric>

#include "tasks/classify/vote.hpp"

namespace stretto::host {

std::vector<QueryAnswer> answer_queries(Engine& engine, const Classes& classes) {
  const Experiment& experiment = engine.experiment();
  const Corpus& corpus = engine.corpus();
  const QuerySpec& spec = *experiment.query;
  PairGrid grid(engine, query_layout(corpus));
  PieceList everyone(corpus.size);
  std::iota(everyone.begin(), everyone.end(), 0);

  std::map<Method, Ranking> among_labelled;
  std::vector<QueryAnswer> answers;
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
      answers.push_back(
          {piece, method, vote(voting, piece, classes, spec.neighbours), among_all[piece].nearest});
    }
  }
  std::ranges::stable_sort(answers, {}, &QueryAnswer::piece);
  return answers;
}

}  // namespace stretto::host
