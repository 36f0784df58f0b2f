#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

host::Plugin plugin_with_parameters() {
  host::Plugin plugin{};
  plugin.name = "made-up";
  plugin.title = "metric 'made-up'";
  plugin.parameters = {{"level", 6, "", 0, 9},
                       {"weight", 0.5, ""},
                       {"order", "both", "", 0, 0, {"both", "forward"}},
                       {"steps", std::vector<std::int64_t>{}, ""}};
  return plugin;
}

TEST_CASE("a value is checked against its parameter") {
  const host::Plugin plugin = plugin_with_parameters();
  host::Setup setup(plugin);
  CHECK_THROWS_WITH(setup.set("levle", 1), ContainsSubstring("did you mean 'level'"));
  CHECK_THROWS_WITH(setup.set("level", 10), ContainsSubstring("an integer from 0 to 9, not 10"));
  CHECK_THROWS_WITH(setup.set("level", true), ContainsSubstring("not true"));
  CHECK_THROWS_WITH(setup.set("level", 1.5), ContainsSubstring("not 1.5"));
  CHECK_THROWS_WITH(setup.set("weight", std::nan("")), ContainsSubstring("must be a number"));
  CHECK_THROWS_WITH(setup.set("order", "forwards"), ContainsSubstring("did you mean 'forward'"));
  CHECK(setup.to_toml() == R"("made-up")");
}

TEST_CASE("an integer serves as a number, and one item as a list") {
  const host::Plugin plugin = plugin_with_parameters();
  host::Setup setup(plugin);
  setup.set("weight", 2);
  setup.set("steps", 3);
  CHECK(setup.to_toml() == R"({ plugin = "made-up", weight = 2.0, steps = [3] })");
}

TEST_CASE("a struct from another minor version is cut or padded") {
  struct Short {
    std::uint32_t struct_size = sizeof(Short);
    std::int32_t input = STRETTO_INPUT_SET;
  } const older;
  const auto traits = host::copy_sized<stretto_compressor_traits>(&older);
  CHECK(traits.input == STRETTO_INPUT_SET);
  CHECK(traits.window == 0);
}

TEST_CASE("a missing extension is refused by name") {
  host::Compressor lzma(setup(host::Kind::compressor, "lzma"));
  CHECK_THROWS_WITH(lzma.encode({}), "compressor 'lzma' lacks the codec extension");
}

}  // namespace
}  // namespace stretto::test
