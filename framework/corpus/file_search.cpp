#include "corpus/file_search.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <filesystem>
#include <set>

#include "corpus/names.hpp"
#include "experiment/environment.hpp"

namespace stretto::host {
namespace {

namespace fs = std::filesystem;

// Only as a whole word, and as plain text: "licence to kill.mid" is music.
bool is_documentation(const fs::path& file) {
  const std::set<std::string> names{"readme", "license", "licence", "copying", "copyright"};
  const std::set<std::string> endings{"", ".txt", ".md", ".rst"};
  const std::string name = folded(file.filename().string());
  return names.contains(name.substr(0, name.find_first_of(".-_ "))) &&
         endings.contains(fs::path(name).extension());
}

// A folder may have brackets in its name, so the part of a pattern that exists is taken literally.
std::string escape_existing_part(const fs::path& pattern) {
  fs::path existing;
  fs::path escaped;
  for (const fs::path& part : pattern) {
    existing /= part;
    std::error_code error;
    const bool literal = fs::exists(existing, error);
    std::string text;
    for (const char letter : part.string()) {
      if (literal && std::string_view("*?[\\").find(letter) != std::string_view::npos) text += '\\';
      text += letter;
    }
    escaped /= text;
  }
  return escaped;
}

// "**" stands for any number of folders.
std::vector<std::string> matches_of(const std::string& pattern) {
  std::vector<std::string> matches;
  if (const std::size_t at = pattern.find("**/"); at != std::string::npos) {
    constexpr int deepest = 16;
    std::string folders = pattern.substr(0, at);
    for (int depth = 0; depth <= deepest; ++depth, folders += "*/") {
      for (std::string& match : matches_of(folders + pattern.substr(at + 3))) {
        matches.push_back(std::move(match));
      }
    }
    return matches;
  }
  glob_t found{};
  if (glob(pattern.c_str(), GLOB_NOSORT, nullptr, &found) == 0) {
    matches.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  std::ranges::sort(matches, natural_less);
  return matches;
}

std::string folder_name(const fs::path& folder) {
  return (fs::absolute(folder / ".").lexically_normal()).parent_path().filename();
}

class Search {
 public:
  Search(const std::vector<std::string>& not_pieces, std::vector<Omission>& passed_over)
      : passed_over_(passed_over) {
    for (const std::string& path : not_pieces) {
      if (!path.empty()) not_pieces_.insert(identity(path));
    }
  }

  void add(const PathSpec& spec) {
    std::error_code error;
    const bool literal = fs::exists(spec.path, error);
    const std::vector<std::string> paths =
        literal ? std::vector{spec.path} : matches_of(escape_existing_part(spec.path));
    if (paths.empty()) throw missing_path(spec);
    for (const fs::path path : paths) {
      if (fs::is_directory(path, error)) {
        add_folder(path, literal ? "" : folder_name(path));
      } else {
        add_file({path, folder_name(fs::absolute(path).parent_path()), literal});
      }
    }
  }

  std::vector<FoundFile> files;

 private:
  static std::string identity(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return error ? path : real;
  }

  void add_file(FoundFile file) {
    const fs::path path = file.path;
    // Two links to one file are two pieces, but a file that two paths reach is one.
    if (!seen_.insert(fs::absolute(path).lexically_normal()).second) return;
    if (!file.named && is_documentation(path)) {
      passed_over_.push_back({file.path, "a README or licence"});
    } else if (!file.named && not_pieces_.contains(identity(path))) {
      passed_over_.push_back({file.path, "a part of the experiment"});
    } else {
      files.push_back(std::move(file));
    }
  }

  void add_folder(const fs::path& folder, const std::string& class_folder) {
    if (!seen_.insert(identity(folder) + "/").second) return;
    std::error_code error;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
      names.push_back(entry.path().filename());
    }
    if (error) throw Failure(fmt::format("cannot read {}: {}", folder.string(), error.message()));
    std::ranges::sort(names, natural_less);
    for (const std::string& name : names) {
      const fs::path path = folder / name;
      if (name.starts_with('.') || name == "__MACOSX") {
        passed_over_.push_back({path, "hidden"});
      } else if (!fs::is_directory(path, error)) {
        add_file({path, class_folder.empty() ? folder_name(folder) : class_folder});
      } else if (!fs::exists(path / manifest_name, error)) {
        add_folder(path, class_folder.empty() ? name : class_folder);
      }
    }
  }

  std::vector<Omission>& passed_over_;
  std::set<std::string> not_pieces_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<FoundFile> find_files(const std::vector<PathSpec>& paths,
                                  const std::vector<std::string>& not_pieces,
                                  std::vector<Omission>& passed_over) {
  Search search(not_pieces, passed_over);
  for (const PathSpec& path : paths) search.add(path);
  std::ranges::sort(search.files, natural_less, &FoundFile::path);
  return std::move(search.files);
}

}  // namespace stretto::host
