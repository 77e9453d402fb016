package decode

// A Layout is the fields of a record type, as a tree of nodes. It grows as records are read, so that recording a field never builds
// or looks up a path. It must be used by one goroutine only.
type Layout struct {
	nodes []*Node
	// successors has one for each node.
	successors []successor
}

// A Node is one field of a layout, whatever list element it occurs in.
type Node struct {
	Name string
	Kind *Kind
	// Index numbers the nodes of one layout from 0, for callers that keep something per node.
	Index int
	// Path is the name in statistics: skins[].kind.
	Path string

	parent   *Node
	children []*Node
}

// A successor is the node that followed another last time, and the node of the group that it was in.
type successor struct {
	name        string
	kind        *Kind
	node, group int32
}

const rootNode = 0

// NewLayout returns an empty layout.
func NewLayout() *Layout {
	return &Layout{nodes: []*Node{rootNode: {Kind: structKind}}, successors: make([]successor, 1)}
}

// NodeOf returns the node of a field that was read with the layout.
func (l *Layout) NodeOf(f *Field) *Node { return l.nodes[f.NodeIndex()] }

// Parent returns the group that the layout has the node in. A recursive format also reads it in deeper ones.
func (n *Node) Parent() *Node { return n.parent }

func (l *Layout) child(group int32, name string, kind *Kind) *Node {
	n := l.nodes[group]
	for i, child := range n.children {
		if child.Kind == kind && child.Name == name {
			n.children[i/2], n.children[i] = child, n.children[i/2] // the common ones are found soonest
			return child
		}
	}
	child := n.recurrence(name, kind)
	if child == nil {
		child = &Node{Name: name, Kind: kind, Path: string(appendStep([]byte(n.Path), name, kind, "")), Index: len(l.nodes), parent: n}
		l.nodes, l.successors = append(l.nodes, child), append(l.successors, successor{})
	}
	n.children = append(n.children, child)
	return child
}

// recurrence keeps the layout of a recursive format finite: from its third level on, a group counts as its second.
func (n *Node) recurrence(name string, kind *Kind) *Node {
	if kind != structKind && kind != listKind {
		return nil
	}
	var nearest *Node
	for ; n != nil; n = n.parent {
		if n.Kind == kind && n.Name == name {
			if nearest != nil {
				return nearest
			}
			nearest = n
		}
	}
	return nil
}

func appendStep(path []byte, name string, kind *Kind, index string) []byte {
	if len(path) > 0 && name != "" {
		path = append(path, '.')
	}
	path = append(path, name...)
	if kind.Class == Element || kind.Class == Array {
		path = append(append(append(path, '['), index...), ']')
	}
	return path
}
