"""GraphML, as Gephi, yEd and Cytoscape use it."""

import re
from xml.etree.ElementTree import ParseError, tostring

import networkx as nx
from defusedxml import ElementTree

from becausal.reasoning.worldmodel.formats.dot import labelled
from becausal.reasoning.worldmodel.formats.sketch import Attributes, Sketch
from becausal.schema.errors import InvalidInput

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(data: bytes) -> Sketch:
    try:
        # networkx would expand a file's entities without limit.
        graph = nx.parse_graphml(tostring(ElementTree.fromstring(data), "unicode"), force_multigraph=True)
    except (ParseError, ValueError, KeyError, RecursionError, nx.NetworkXError):
        raise InvalidInput("it is not valid GraphML; export it again") from None
    if not graph.is_directed():
        raise InvalidInput('its edges have no direction; set edgedefault="directed"')
    return labelled(
        dict(graph.nodes(data=True)), list(graph.edges(data=True)), {node: node for node in graph}
    )


def write(sketch: Sketch) -> str:
    graph = nx.DiGraph()
    graph.add_nodes_from((name, _legal(own) | {"label": name}) for name, own in sketch.variables.items())
    graph.add_edges_from((link.cause, link.effect, _legal(link.attributes)) for link in sketch.links)
    return "\n".join([*nx.generate_graphml(graph), ""])


def _legal(attributes: Attributes) -> Attributes:
    return {key: _NOT_XML.sub(" ", v) if isinstance(v, str) else v for key, v in attributes.items()}
