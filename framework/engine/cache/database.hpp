// The little of SQLite that the cache needs.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace stretto::host {

class DatabaseError : public std::runtime_error {
 public:
  DatabaseError(const std::string& message, bool is_damage)
      : runtime_error(message), damaged(is_damage) {}

  bool damaged;  // as against busy, full or forbidden
};

// A statement's rows. What blob() returns lasts until next().
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}
  ~Rows();
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;

  bool next();
  std::uint64_t integer(int column) const;
  std::string_view blob(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// Every function throws DatabaseError. One thread at a time may use it.
class Database {
 public:
  explicit Database(const std::string& path);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // Any number of statements, without values.
  void execute(const char* sql);

  // The values are integers or blobs, and outlive the rows. `sql` is a literal.
  template <class... Values>
  Rows query(const char* sql, const Values&... values) {
    sqlite3_stmt* statement = prepared(sql);
    [[maybe_unused]] int index = 0;
    (bind(statement, ++index, values), ...);
    return Rows(statement);
  }

  template <class... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next();
  }

  // The first column of the first row, or 0 if there is none.
  std::uint64_t integer(const char* sql);

 private:
  sqlite3_stmt* prepared(const char* sql);
  static void bind(sqlite3_stmt* statement, int index, std::uint64_t value);
  static void bind(sqlite3_stmt* statement, int index, std::string_view blob);

  sqlite3* connection_ = nullptr;
  std::map<const char*, sqlite3_stmt*> statements_;
};

}  // namespace stretto::host
