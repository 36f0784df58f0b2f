#include "engine/cache/database.hpp"

#include <sqlite3.h>

namespace stretto::host {
namespace {

void check_status(int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  // Our statements are sound, so a plain error means that the tables are not ours.
  const bool damaged =
      status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR;
  throw DatabaseError(sqlite3_errstr(status), damaged);
}

}  // namespace

Rows::~Rows() { sqlite3_reset(statement_); }

bool Rows::next() {
  const int status = sqlite3_step(statement_);
  check_status(status);
  return status == SQLITE_ROW;
}

std::uint64_t Rows::integer(int column) const {
  return static_cast<std::uint64_t>(sqlite3_column_int64(statement_, column));
}

std::string_view Rows::blob(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::string& path) {
  constexpr int patience_ms = 20'000;
  const int status = sqlite3_open(path.c_str(), &connection_);
  if (status != SQLITE_OK) sqlite3_close(connection_);
  check_status(status);
  sqlite3_busy_timeout(connection_, patience_ms);
}

Database::~Database() {
  for (const auto& entry : statements_) sqlite3_finalize(entry.second);
  sqlite3_close(connection_);
}

void Database::execute(const char* sql) {
  check_status(sqlite3_exec(connection_, sql, nullptr, nullptr, nullptr));
}

std::uint64_t Database::integer(const char* sql) {
  Rows rows = query(sql);
  return rows.next() ? rows.integer(0) : 0;
}

sqlite3_stmt* Database::prepared(const char* sql) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr) {
    check_status(sqlite3_prepare_v2(connection_, sql, -1, &statement, nullptr));
  }
  return statement;
}

void Database::bind(sqlite3_stmt* statement, int index, std::uint64_t value) {
  check_status(sqlite3_bind_int64(statement, index, static_cast<sqlite3_int64>(value)));
}

void Database::bind(sqlite3_stmt* statement, int index, std::string_view blob) {
  check_status(sqlite3_bind_blob64(statement, index, blob.data(), blob.size(), SQLITE_STATIC));
}

}  // namespace stretto::host
