#include "analyzer/flow/state/store.h"

#include <gtest/gtest.h>

namespace reprlint::flow {
namespace {

class StoreTest : public testing::Test {
 protected:
  // Leaves the store on a path that set `cell` to `here`; gives one that set it to `there`.
  Store::Version diverge(const Value& here, const Value& there) {
    const Store::Version start = store.version();
    if (is_set(there)) store.set(cell, there);
    const Store::Version other = store.version();
    store.go_to(start);
    if (is_set(here)) store.set(cell, here);
    return other;
  }

  Heap heap;
  Store store{heap};
  Cell cell;
};

TEST_F(StoreTest, EachVersionKeepsItsOwnValue) {
  const Store::Version other = diverge(Int{1}, Int{2});
  const Store::Version here = store.version();
  store.go_to(other);
  EXPECT_EQ(exactly<Int>(cell.value), 2);
  store.go_to(here);
  EXPECT_EQ(exactly<Int>(cell.value), 1);
  store.go_to(nullptr);
  EXPECT_FALSE(is_set(cell.value));
}

TEST_F(StoreTest, MergingEqualValuesKeepsThemExact) {
  store.merge(diverge(Text("a"), Text("a")), false);
  EXPECT_EQ(exactly<Text>(cell.value), "a");
}

TEST_F(StoreTest, MergingSeesTheValueFromBeforeTheFork) {
  store.set(cell, Text("before"));
  store.merge(diverge(Text("after"), Unset()), true);
  ASSERT_NE(as<Unknown>(cell.value), nullptr);
  EXPECT_EQ(as<Unknown>(cell.value)->trait, Trait::kText);
  EXPECT_TRUE(as<Unknown>(cell.value)->origin.is_data());
}

TEST_F(StoreTest, AVariableThatOnePathSetIsTakenToBeSet) {
  store.merge(diverge(Unset(), Int{2}), false);
  EXPECT_EQ(exactly<Int>(cell.value), 2);
}

TEST_F(StoreTest, ABeliefThatOnePathHeldIsForgotten) {
  cell.use = Cell::Use::kBelief;
  store.merge(diverge(true, Unset()), false);
  EXPECT_FALSE(is_set(cell.value));
}

}  // namespace
}  // namespace reprlint::flow
