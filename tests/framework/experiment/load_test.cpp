#include "experiment/override.hpp"
#include "support/catch.hpp"
#include "support/experiments.hpp"

namespace stretto::test {
namespace {

using Names = std::vector<std::string>;

Names method_names(const host::Experiment& experiment) {
  Names names;
  for (host::Method method = 0; method < experiment.method_count(); ++method) {
    names.push_back(experiment.name(method));
  }
  return names;
}

TEST_CASE("a mistake is reported with its line, column and the nearest valid name") {
  const std::string chain = "[[chain]]\nname = 'a'\ncompressor = 'lz77'\n";
  const std::vector<std::array<std::string, 3>> mistakes{
      {"[[chain]]\ncompresor = 'lz77'", "e.toml:2:1:", "did you mean 'compressor'"},
      {"[[chain]]\ncompressor = 'lz777'", "e.toml:2:14:", "did you mean 'lz77'"},
      {"[[chain]]\ncompressor = {plugin='lz77', windw=9}", "e.toml:2:30:", "mean 'window'"},
      {"[[chain]]\ncompressor = {plugin='lz77', window=true}", "e.toml:2:37:", "not true"},
      {"[[chain]]\ncompressor = {plugin='lz77', window=5, lookahead=9}", "e.toml:2:", "look"},
      {"[[chain]]\nname = 'a'", "e.toml:1:", "needs 'compressor'"},
      {"[[chain]]\nname = '../a'\ncompressor = 'lz77'", "e.toml:2:8:", "no slash"},
      {chain + "viewpoints = ['ioi', 'itn']", "e.toml:4:22:", "unknown viewpoint 'itn'"},
      {chain + "join = 'piece'", "e.toml:4:8:", "did you mean 'pieces'"},
      {chain + "[clasify]", "e.toml:4:2:", "did you mean 'classify'"},
      {chain + "[classify]\nneighbours = true", "e.toml:5:14:", "must be an integer"},
      {chain + "[classify]\nneighbors = 3", "e.toml:5:1:", "did you mean 'neighbours'"},
      {chain + "[[fusion]]\nname = 'f'\nchains = ['b']", "e.toml:6:11:", "did you mean 'a'"},
      {chain + "[[fusion]]\nname = 'f'\n[cluster]\nchains = 'f'", "e.toml:7:10:", "no distances"},
      {chain + chain, "e.toml:5:8:", "named 'a'"},
      {"title = “a”", "e.toml:1:9:", "curly quotes"}};
  for (const auto& [text, place, cause] : mistakes) {
    CAPTURE(text);
    CHECK_THROWS_WITH(experiment_of(text), ContainsSubstring(place) && ContainsSubstring(cause));
  }
}

TEST_CASE("a sweep makes a chain for each combination, named by what varies") {
  const host::Experiment experiment = experiment_of(R"(
    [[sweep]]
    viewpoints = [["ioi"], ["ioi", "int"]]
    compressor = ["lz78", { plugin = "lz77", window = [60, 100], lookahead = 10 }])");
  CHECK(method_names(experiment) == Names{"lz78-ioi", "lz77-ioi-window60", "lz77-ioi-window100",
                                          "lz78-ioi-int", "lz77-ioi-int-window60",
                                          "lz77-ioi-int-window100"});
  CHECK(experiment.chains[5].compressor.to_toml() ==
        R"({ plugin = "lz77", window = 100, lookahead = 10 })");
}

TEST_CASE("in a sweep, a list that its key takes is not an axis") {
  CHECK(
      method_names(experiment_of("[[sweep]]\nviewpoints = ['ioi', 'int']\ncompressor = 'lz78'")) ==
      Names{"lz78-ioi-int"});
}

TEST_CASE("a named viewpoint stands for its list") {
  const host::Experiment experiment = experiment_of(
      "[viewpoints]\nsteps = ['ioi', 'int']\n[[chain]]\nviewpoints = ['steps']\ncompressor = "
      "'lz78'");
  CHECK(experiment.name(0) == "lz78-steps");
  CHECK(experiment.chains[0].viewpoints.at(1).plugin().name == "int");
}

TEST_CASE("--set reaches one chain by name or number, or all of them") {
  host::Node root = host::parse_toml(R"(
    corpus.paths = "data:a"
    chain = [{ name = "a", compressor = "lz77" }, { name = "b", compressor = "lz77" }])",
                                     "e.toml");
  for (const char* assignment : {"chain.a.compressor.window=200", "chain.1.compressor=lz78",
                                 "chain.join=pieces", "cluster.linkage=['complete']"}) {
    host::apply_override(root, assignment);
  }
  const host::Experiment experiment = experiment_of(root);
  CHECK(experiment.chains[0].compressor.to_toml() == R"({ plugin = "lz77", window = 200 })");
  CHECK(experiment.chains[1].compressor.plugin().name == "lz78");
  CHECK(experiment.chains[1].join == host::Join::pieces);
  CHECK(experiment.cluster.has_value());
  CHECK(experiment.corpus.paths.at(0).path == "/data/a");

  host::apply_override(root, "corpus.tiks=3");
  CHECK_THROWS_WITH(experiment_of(root), ContainsSubstring("--set corpus.tiks=3: in [corpus]"));
}

}  // namespace
}  // namespace stretto::test
