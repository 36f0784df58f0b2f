#include "cli/commands.hpp"
#include "cli/experiment_options.hpp"
#include "experiment/override.hpp"
#include "report/text/summary.hpp"

namespace stretto::host {
namespace {

void query(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.value("in");
  if (!file) throw UsageError("--in EXPERIMENT must name the experiment whose corpus to search");
  Node root = experiment_document(*file, arguments);
  set_key(root, "query.paths", paths_node(arguments.operands));
  if (const auto count = arguments.value("neighbours")) {
    set_key(root, "query.neighbours", parse_option_value(*count, "--neighbours"));
  }
  const Experiment experiment = load_experiment(root, environment_of(arguments));
  const Corpus corpus = load_corpus(experiment);
  Engine engine(experiment, corpus, engine_options_of(arguments));
  Results results{experiment, corpus, classes_of(corpus)};
  results.answers = answer_queries(engine);
  print(query_summary(results));
}

}  // namespace

Command query_command() {
  return {"query",
          "FILE...",
          1,
          any_number,
          "Find the nearest pieces to new ones, and their likely labels",
          experiment_options({{"in", "EXPERIMENT", "the experiment whose corpus and chains to use"},
                              {"neighbours", "N", "how many pieces to list, and to let vote"}}),
          {"stretto query new-tune.mid --in experiment.toml"},
          query};
}

}  // namespace stretto::host
