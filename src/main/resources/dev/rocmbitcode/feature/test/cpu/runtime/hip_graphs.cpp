// HIP's graphs, and the capture of streams. A graph's nodes run one after another, in an order that their edges allow.
#include <set>

#include "hip.h"

using namespace rocm_cpu;

namespace {

// Adds a node after all that it depends on. It stops where those are known already.
void gather(const Node* node, std::set<const Node*>& known, std::vector<const Node*>& order) {
  if (!known.insert(node).second) return;
  for (const Node* earlier : node->after) gather(earlier, known, order);
  order.push_back(node);
}

std::vector<const Node*> in_order(const Graph& graph) {
  std::set<const Node*> known;
  std::vector<const Node*> order;
  for (const auto& node : graph.nodes) gather(node.get(), known, order);
  return order;
}

std::vector<Work> all_work(const Graph& graph) {
  std::vector<Work> all;
  for (const Node* node : in_order(graph)) {
    if (node->enabled) all.insert(all.end(), node->work.begin(), node->work.end());
  }
  return all;
}

Node* copy_of(const Node* original, const Graph* graph) {
  for (const auto& node : graph->nodes) {
    if (node->original == original) return node.get();
  }
  return nullptr;
}

hipError_t clone(Graph** place, const Graph* graph) {
  TRY(require(place && graph));
  *place = new Graph;
  std::map<const Node*, Node*> copies;
  for (const Node* node : in_order(*graph)) {
    Node* copy = copies[node] = (*place)->add({node->type, node->work, {}, node});
    for (const Node* earlier : node->after) {
      // The edges make a circle.
      TRY(require(copies.count(earlier) && earlier != node));
      copy->after.push_back(copies[earlier]);
    }
  }
  return hipSuccess;
}

hipError_t add_node(Node** place, Graph* graph, Node* const* after, size_t count, hipGraphNodeType type,
                    std::vector<Work> work) {
  TRY(require(place && graph && (after || count == 0)));
  return answer(place, graph->add({type, std::move(work), {after, after + count}}));
}

// Gives a list as HIP does: only its length if there is no place for it.
hipError_t give_list(const std::vector<Node*>& list, Node** place, size_t* count) {
  TRY(require(count));
  for (size_t i = 0; place && i < *count; i++) place[i] = i < list.size() ? list[i] : nullptr;
  return answer(count, place ? std::min(*count, list.size()) : list.size());
}

hipError_t give_nodes(const Graph* graph, bool roots, Node** place, size_t* count) {
  TRY(require(graph));
  std::vector<Node*> nodes;
  for (const auto& node : graph->nodes) {
    if (!roots || node->after.empty()) nodes.push_back(node.get());
  }
  return give_list(nodes, place, count);
}

hipError_t describe(Work& work, const hipKernelNodeParams* p) {
  TRY(require(p));
  if (p->extra) unsupported("a kernel's arguments in one buffer");
  return kernel_work(work, p->func, p->gridDim, p->blockDim, p->kernelParams, p->sharedMemBytes);
}

hipError_t describe(Work& work, const hipHostNodeParams* p) {
  TRY(require(p && p->fn));
  work.host_function = [about = *p] { about.fn(about.userData); };
  return hipSuccess;
}

}  // namespace

HIP_FUNCTION(hipGraphCreate, Graph** graph, unsigned flags) {
  TRY(require(graph && flags == 0));
  return answer(graph, new Graph);
}

HIP_FUNCTION(hipGraphDestroy, Graph* graph) {
  TRY(require(graph));
  delete graph;
  return hipSuccess;
}

// What HIP calls an executable graph is a copy.
HIP_FUNCTION(hipGraphClone, Graph** place, const Graph* graph) { return clone(place, graph); }
HIP_SYNONYM(hipGraphInstantiate, hipGraphClone)
HIP_SYNONYM(hipGraphInstantiateWithFlags, hipGraphClone)
HIP_SYNONYM(hipGraphExecDestroy, hipGraphDestroy)
HIP_FUNCTION(hipGraphUpload, const Graph* graph) { return require(graph); }

HIP_FUNCTION(hipGraphLaunch, const Graph* graph, void* stream) {
  TRY(require(graph));
  for (Work& work : all_work(*graph)) TRY(enqueue(stream, hipGraphNodeTypeGraph, std::move(work)));
  return hipSuccess;
}

HIP_FUNCTION(hipGraphExecUpdate, Graph* running, const Graph* graph, Node** culprit, hipGraphExecUpdateResult* result) {
  TRY(require(running && graph && culprit && result));
  const std::vector<const Node*> nodes = in_order(*graph);
  *culprit = nullptr;
  *result = nodes.size() == running->nodes.size() ? hipGraphExecUpdateSuccess : hipGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < nodes.size() && *result == hipGraphExecUpdateSuccess; i++) {
    if (nodes[i]->after.size() != running->nodes[i]->after.size()) *result = hipGraphExecUpdateErrorTopologyChanged;
    if (nodes[i]->type != running->nodes[i]->type) *result = hipGraphExecUpdateErrorNodeTypeChanged;
  }
  TRY(require(*result == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure));
  for (size_t i = 0; i < nodes.size(); i++) running->nodes[i]->work = nodes[i]->work;
  return hipSuccess;
}

// Defines the functions that add a kind of node, and that change one in a graph and in an executable graph.
#define LIST(...) __VA_ARGS__
#define NODE(kind, suffix, parameters, function, ...)                                                        \
  HIP_FUNCTION(hipGraphAdd##kind##Node##suffix, Node** node, Graph* graph, Node* const* after, size_t count, \
               LIST parameters) {                                                                            \
    Work work;                                                                                               \
    TRY(function(work, __VA_ARGS__));                                                                        \
    return add_node(node, graph, after, count, hipGraphNodeType##kind, {work});                              \
  }                                                                                                          \
  HIP_FUNCTION(hipGraph##kind##NodeSetParams##suffix, Node* node, LIST parameters) {                         \
    Work work;                                                                                               \
    TRY(require(node && node->type == hipGraphNodeType##kind));                                              \
    TRY(function(work, __VA_ARGS__));                                                                        \
    return answer(&node->work, std::vector{work});                                                           \
  }                                                                                                          \
  HIP_FUNCTION(hipGraphExec##kind##NodeSetParams##suffix, Graph* graph, Node* node, LIST parameters) {       \
    return api::hipGraph##kind##NodeSetParams##suffix(graph ? copy_of(node, graph) : nullptr, __VA_ARGS__);  \
  }

NODE(Kernel, , (const hipKernelNodeParams* about), describe, about)
NODE(Host, , (const hipHostNodeParams* about), describe, about)
NODE(Memset, , (const hipMemsetParams* about), fill_work, about)
NODE(Memcpy, , (const hipMemcpy3DParms* about), copy_work, about)
NODE(Memcpy, 1D, (void* to, const void* from, size_t size, hipMemcpyKind way), copy_work, to, from, size, way)
#undef NODE
#undef LIST

HIP_FUNCTION(hipGraphNodeSetEnabled, Graph* graph, Node* node, unsigned enabled) {
  return graph && copy_of(node, graph) ? answer(&copy_of(node, graph)->enabled, enabled != 0) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipGraphAddEmptyNode, Node** node, Graph* graph, Node* const* after, size_t count) {
  return add_node(node, graph, after, count, hipGraphNodeTypeEmpty, {});
}

HIP_FUNCTION(hipGraphAddChildGraphNode, Node** node, Graph* graph, Node* const* after, size_t count, Graph* child) {
  return child ? add_node(node, graph, after, count, hipGraphNodeTypeGraph, all_work(*child)) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipGraphAddDependencies, Graph* graph, Node* const* from, Node* const* to, size_t count) {
  TRY(require(graph && (count == 0 || (from && to))));
  for (size_t i = 0; i < count; i++) {
    TRY(require(from[i] && to[i] && from[i] != to[i] &&
                !std::count(to[i]->after.begin(), to[i]->after.end(), from[i])));
    to[i]->after.push_back(from[i]);
  }
  return hipSuccess;
}

HIP_FUNCTION(hipGraphGetNodes, Graph* graph, Node** nodes, size_t* count) {
  return give_nodes(graph, false, nodes, count);
}

HIP_FUNCTION(hipGraphGetRootNodes, Graph* graph, Node** nodes, size_t* count) {
  return give_nodes(graph, true, nodes, count);
}

HIP_FUNCTION(hipGraphNodeGetDependencies, Node* node, Node** nodes, size_t* count) {
  return node ? give_list(node->after, nodes, count) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipGraphNodeGetType, Node* node, hipGraphNodeType* type) {
  return node ? answer(type, node->type) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipGraphNodeFindInClone, Node** place, Node* original, Graph* graph) {
  return graph && copy_of(original, graph) ? answer(place, copy_of(original, graph)) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipStreamBeginCapture, void* handle) {
  FIND_STREAM(stream, handle);
  TRY(require(stream != &stream->device.null_stream, hipErrorStreamCaptureUnsupported));
  TRY(require(!stream->capture.graph, hipErrorIllegalState));
  stream->capture = {new Graph{{}, stream}, {}};
  return hipSuccess;
}

HIP_FUNCTION(hipStreamEndCapture, void* handle, Graph** place) {
  FIND_STREAM(stream, handle);
  Graph* graph = stream->capture.graph;
  TRY(answer(place, nullptr));
  TRY(require(graph, hipErrorIllegalState));
  TRY(require(graph->origin == stream, hipErrorStreamCaptureUnmatched));
  std::set<const Node*> joined;
  std::vector<const Node*> order;
  for (const Node* last : stream->capture.last) gather(last, joined, order);
  for (Stream* each : machine().streams) {
    if (each->capture.graph == graph) each->capture = {};
  }
  TRY(require(!graph->invalidated, hipErrorStreamCaptureInvalidated));
  TRY(require(joined.size() == graph->nodes.size(), hipErrorStreamCaptureUnjoined));
  return answer(place, graph);
}

HIP_FUNCTION(hipStreamIsCapturing, void* handle, hipStreamCaptureStatus* status) {
  FIND_STREAM(stream, handle);
  const Graph* graph = stream->capture.graph;
  return answer(status, !graph               ? hipStreamCaptureStatusNone
                        : graph->invalidated ? hipStreamCaptureStatusInvalidated
                                             : hipStreamCaptureStatusActive);
}

HIP_FUNCTION(hipStreamGetCaptureInfo, void* handle, hipStreamCaptureStatus* status, unsigned long long* id) {
  TRY(api::hipStreamIsCapturing(handle, status));
  if (id) *id = uintptr_t(stream_of(handle)->capture.graph);
  return hipSuccess;
}

// The mode decides which other calls HIP refuses during a capture, and the runner refuses none of those.
HIP_FUNCTION(hipThreadExchangeStreamCaptureMode, hipStreamCaptureMode* mode) {
  static thread_local hipStreamCaptureMode own = hipStreamCaptureModeGlobal;
  if (mode) std::swap(*mode, own);
  return require(mode);
}
