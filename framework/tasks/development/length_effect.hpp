#pragma once

#include <span>
#include <stretto/distances.hpp>

namespace stretto::host {

// Replaces each distance by how far it lies above what is usual for two pieces of those sizes, in
// standard deviations. Both the usual distance and its spread are polynomials in the logarithms of
// the smaller and the larger size, fitted over pairs of pieces without regard to their order.
void remove_length_effect(Distances distances, std::span<const double> sizes);

}  // namespace stretto::host
