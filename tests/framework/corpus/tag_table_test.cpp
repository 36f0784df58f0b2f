#include "corpus/tag_table.hpp"

#include "support/catch.hpp"

namespace stretto::host {
namespace {

// Each row as "piece=label", with "?" for a piece that is not in the corpus.
std::string labels_in(std::string_view text, const std::string& column = "") {
  std::vector<Piece> pieces(3);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    pieces[i].id = std::array{"a", "b", "né"}[i];
    pieces[i].path = "songs/" + pieces[i].id + ".mid";
  }
  const PieceIndex index(pieces);
  std::string listed;
  for (const TagRow& row : parse_tag_table({"l.csv", text, "label", column}, index)) {
    const auto found = index.find(row.piece);
    listed += (found.empty() ? "?" : pieces[found.front()].id) + "=" + row.tag + " ";
  }
  return listed;
}

TEST_CASE("a label table reads the same however it was saved") {
  for (const std::string_view text : {
           "a,x\nb,y\n",
           "a,x\nb,y",
           "piece,label\na,x\nb,y\n",
           "Lied;Familie\r\na;x\r\nb;y\r\n",
           "a\tx\rb\ty\r",
           "\ufeff\"a\",\"x\"\n\"b\",\"y\"\n",
           "My labels\n\nid,class\n\na,x\n,\nb,y\n\n",
           "My labels, 2024,,\nExported,today,\nfile,label,\na,x,\nb,y,\n",
           "sep=;\npiece;label\na;x\nb;y\n",
           "label,piece\nx,a\ny,b\n",
           ",piece,label,year\n0,a,x,1903\n1,b,y,1904\n",
           " a.mid , x\u00a0\nB.KRN,y \n",
           "C:\\music\\songs\\a.mid,x\nsongs/b,y\n",
           "piece,label\na,x\npiece,label\nb,y\n",
           ",tune,label\n0,a,x\n1,b,y\n",
           ",tune,dance\n0,a,x\n1,b,y\n",
           "old/a.mid,x\nold/b.mid,y\n",
           "twin,file,label\nb,a,x\na,b,y\n",
       }) {
    CAPTURE(text);
    CHECK(labels_in(text) == "a=x b=y ");
  }
}

TEST_CASE("a label may hold another delimiter, and an id a decomposed accent") {
  CHECK(labels_in("a;Bach, J. S.\nb;Bach, C. P. E.\n") == "a=Bach, J. S. b=Bach, C. P. E. ");
  CHECK(labels_in("a,\"x; \"\"y\"\"\"\n") == "a=x; \"y\" ");
  CHECK(labels_in("ne\u0301,x\n") == "né=x ");
}

TEST_CASE("a first row that names an absent piece is not taken for a header") {
  CHECK(labels_in("gone,x\na,x\n") == "?=x a=x ");
}

TEST_CASE("a row is not given to a piece that it only resembles") {
  CHECK(labels_in("songs/a,x\ndances/b,y\nb.c,z\n") == "a=x ?=y ?=z ");
  CHECK(labels_in("a.mid,x; major\nb.mid,y; major\n") == "a=x; major b=y; major ");
  CHECK(labels_in("piece,label,remark\na,,good\n") == "a= ");
  CHECK_THROWS_WITH(labels_in("a,b,x\nb,a,y\n"), ContainsSubstring("disagree"));
}

TEST_CASE("a table that stays ambiguous is refused with the cause") {
  CHECK_THROWS_WITH(labels_in("a,x,1\nb,y,2\n"), ContainsSubstring("several columns"));
  CHECK_THROWS_WITH(labels_in("piece,label\na,Bach, J. S.\n"), ContainsSubstring("l.csv:2:"));
  CHECK_THROWS_WITH(labels_in("a,x\nb,\"y\n"), ContainsSubstring("l.csv:2: a quote"));
  CHECK_THROWS_WITH(labels_in("a,x\nb,\xe9\n"), ContainsSubstring("l.csv:2: this is not UTF-8"));
  CHECK_THROWS_WITH(labels_in("c,x\n"), ContainsSubstring("no row names a piece"));
  CHECK(labels_in("id,key,mode\na,C,major\n", "Mode") == "a=major ");
  CHECK_THROWS_WITH(labels_in("id,key,mode\na,C,major\n", "mod"), ContainsSubstring("mean 'mode'"));
}

}  // namespace
}  // namespace stretto::host
