// A reader class has, beside what plugin.hpp asks for:
//
//   static std::vector<std::string> extensions();                  // {"mid", "midi"}
//   bool recognises(const stretto::File& file);                    // optional
//   void read(const stretto::File& file, stretto::PieceSink& pieces);
//
// abi/reader.h gives the contract of each.
#pragma once

#include "detail/adapter.hpp"

namespace stretto {

struct File {
  std::string_view name;
  std::string_view content;
  std::int64_t ticks_per_quarter = 960;
};

class PieceSink {
 public:
  explicit PieceSink(const stretto_piece_sink* sink) : sink_(sink) {}

  void put(const Table& piece) {
    const stretto_table abi = view_(piece);
    detail::check_sink(sink_->put(sink_, &abi));
  }

  // For one bad piece in a file whose others can still be read.
  void reject(std::string_view message) {
    detail::check_sink(sink_->reject(sink_, to_abi(message)));
  }

 private:
  const stretto_piece_sink* sink_;
  TableView view_;
};

namespace detail {

template <class T>
struct ReaderInstance : Adapter<ReaderInstance<T>, T> {
  using Base = Adapter<ReaderInstance<T>, T>;
  using Base::Base;
  static constexpr std::int32_t kind = STRETTO_READER;

  static File file_of(const stretto_file* file) {
    return {from_abi(file->name),
            {reinterpret_cast<const char*>(file->content.data), file->content.size},
            file->ticks_per_quarter};
  }

  static std::int32_t recognises(void* instance, const stretto_file* file) {
    bool recognised = false;
    if constexpr (requires { &T::recognises; }) {
      Base::guarded(instance,
                    [&](auto& self) { recognised = self.plugin.recognises(file_of(file)); });
    }
    return recognised ? 1 : 0;
  }

  static stretto_status read(void* instance, const stretto_file* file,
                             const stretto_piece_sink* sink) {
    return Base::guarded(instance, [&](auto& self) {
      PieceSink pieces(sink);
      self.plugin.read(file_of(file), pieces);
    });
  }

  static const stretto_reader* functions() {
    static const std::vector<std::string> extensions = T::extensions();
    static TextsView view;
    static const stretto_reader abi{sizeof(stretto_reader), view(extensions), recognises, read};
    return &abi;
  }
};

}  // namespace detail

template <class T>
constexpr detail::Exported<detail::ReaderInstance<T>> reader{};

}  // namespace stretto
