"""The call graph, the control-flow graph and the data-flow solver."""
