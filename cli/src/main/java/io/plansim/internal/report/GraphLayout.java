package io.plansim.internal.report;

import io.plansim.internal.input.Cancellation;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Boxes in layers from the top down, placed by ELK.
 *
 * @param corners the top left of each box
 * @param routes the points that each arrow passes
 */
record GraphLayout(Size size, List<Point> corners, List<List<Point>> routes) {
  record Size(double width, double height) {}

  record Point(double x, double y) {}

  static {
    // Registers the option types, which ELK needs before it can copy a default value.
    LayoutMetaDataService.getInstance();
  }

  static GraphLayout of(List<Size> boxes, List<PlanGraph.Arrow> arrows) {
    ElkNode graph = emptyGraph();
    List<ElkNode> nodes = new ArrayList<>();
    for (Size box : boxes) {
      ElkNode node = ElkGraphUtil.createNode(graph);
      node.setDimensions(box.width(), box.height());
      nodes.add(node);
    }
    List<ElkEdge> edges =
        arrows.stream()
            .map(
                arrow ->
                    ElkGraphUtil.createSimpleEdge(nodes.get(arrow.from()), nodes.get(arrow.to())))
            .toList();
    new LayeredLayoutProvider()
        .layout(
            graph,
            new BasicProgressMonitor() {
              @Override
              public boolean isCanceled() {
                return Thread.currentThread().isInterrupted();
              }
            });
    Cancellation.check();
    return new GraphLayout(
        new Size(graph.getWidth(), graph.getHeight()),
        nodes.stream().map(node -> new Point(node.getX(), node.getY())).toList(),
        edges.stream().map(GraphLayout::route).toList());
  }

  private static ElkNode emptyGraph() {
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
    graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
    graph.setProperty(
        LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
    graph.setProperty(LayeredOptions.PADDING, new ElkPadding(12));
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 18.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, 16.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 14.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 26.0);
    return graph;
  }

  private static List<Point> route(ElkEdge edge) {
    return ElkUtil.createVectorChain(edge.getSections().get(0)).stream()
        .map(point -> new Point(point.x, point.y))
        .toList();
  }
}
