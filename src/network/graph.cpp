#include "graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pqledger::network {
namespace {

/// Two nodes, the lower in the upper half, so that sorting brings repeats together.
using Edge = std::uint64_t;

Edge edge_between(std::uint32_t one, std::uint32_t other) {
  return (Edge{std::min(one, other)} << 32U) | std::max(one, other);
}

std::pair<std::uint32_t, std::uint32_t> ends_of(Edge edge) {
  return {static_cast<std::uint32_t>(edge >> 32U), static_cast<std::uint32_t>(edge)};
}

std::vector<Edge> outbound_edges(const Scenario& scenario, std::uint32_t nodes, Rng& rng) {
  const Lottery counts(scenario.links);
  std::vector<Edge> edges;
  for (std::uint32_t node = 0; node < nodes; ++node) {
    const std::size_t first = edges.size();
    const std::size_t wanted = std::min(counts.draw(rng) + 1, nodes - 1);
    while (edges.size() < first + wanted) {
      const auto peer = static_cast<std::uint32_t>(rng.below(nodes));
      const Edge edge = edge_between(node, peer);
      if (peer != node && std::ranges::count(std::span(edges).subspan(first), edge) == 0) {
        edges.push_back(edge);
      }
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  return edges;
}

/// With few links a graph may fall apart. Each further part then gets one link to an earlier node.
void connect(std::vector<Edge>& edges, std::uint32_t nodes, Rng& rng) {
  std::vector<std::uint32_t> leaders(nodes);
  std::iota(leaders.begin(), leaders.end(), 0U);
  const auto leader = [&](std::uint32_t node) {
    while (leaders[node] != node) {
      node = leaders[node] = leaders[leaders[node]];
    }
    return node;
  };
  for (const Edge edge : edges) {
    const auto [low, high] =
        ends_of(edge_between(leader(ends_of(edge).first), leader(ends_of(edge).second)));
    leaders[high] = low;
  }
  for (std::uint32_t node = 1; node < nodes; ++node) {
    if (leaders[node] == node) {
      edges.push_back(edge_between(node, static_cast<std::uint32_t>(rng.below(node))));
    }
  }
}

}  // namespace

Lottery::Lottery(std::span<const double> weights) : sums_(weights.size()) {
  std::partial_sum(weights.begin(), weights.end(), sums_.begin());
}

std::uint32_t Lottery::draw(Rng& rng) const {
  const auto winner = std::ranges::lower_bound(sums_, rng.uniform() * sums_.back());
  return static_cast<std::uint32_t>(winner - sums_.begin());
}

Graph random_graph(const Scenario& scenario, Rng rng) {
  const auto nodes = static_cast<std::uint32_t>(scenario.node_count());
  Graph graph;
  const Lottery places(scenario.regions.shares);
  graph.regions.resize(nodes);
  std::ranges::generate(graph.regions, [&] { return places.draw(rng); });
  std::vector<Edge> edges = outbound_edges(scenario, nodes, rng);
  connect(edges, nodes, rng);

  graph.first_link.assign(nodes + 1, 0);
  for (const Edge edge : edges) {
    ++graph.first_link[ends_of(edge).first];
    ++graph.first_link[ends_of(edge).second];
  }
  // These are now the ends of each node's links; filling from the back moves them to the starts.
  std::partial_sum(graph.first_link.begin(), graph.first_link.end(), graph.first_link.begin());
  graph.links.resize(2 * edges.size());
  for (const Edge edge : edges) {
    const auto [one, other] = ends_of(edge);
    const auto latency =
        static_cast<float>(scenario.regions.latency_s[graph.regions[one]][graph.regions[other]] *
                           (1 + scenario.latency_spread * (2 * rng.uniform() - 1)));
    graph.links[--graph.first_link[one]] = {other, latency};
    graph.links[--graph.first_link[other]] = {one, latency};
  }
  return graph;
}

}  // namespace pqledger::network
