// The heap profile as a flame graph, and the cost gate's differences.

const FLAME_ROW = 24;
const FLAME_NARROWEST = 0.003;
const METRICS = {bytes, allocations: count, accesses: count};

function callTree(sites, metric) {
  const node = (name, parent) => ({name, parent, amount: 0, children: new Map()});
  const root = node('all', null);
  for (const site of sites) {
    let at = root;
    at.amount += site[metric];
    for (const name of site.functions.toReversed()) {
      if (!at.children.has(name)) at.children.set(name, node(name, at));
      at = at.children.get(name);
      at.amount += site[metric];
    }
  }
  return root;
}

function flameGraph(sites, metric) {
  const root = callTree(sites, metric);
  if (!root.amount) return make('p', `No ${metric} were counted.`);
  const graph = make('div.flame');
  const reading = make('p.faint', {role: 'status'}, 'Callers are above what they call. Choose a function to zoom in, or one above it to zoom out.');
  function addBox(node, depth, left, width) {
    const text = `${node.name}: ${METRICS[metric](node.amount)}, ${percent(node.amount, root.amount)}`;
    const read = () => reading.textContent = text;
    const box = make('button', {title: text, click: () => zoom(node).focus(), focus: read, pointerenter: read}, text);
    Object.assign(box.style, {top: `${depth * FLAME_ROW}px`, left: `${100 * left}%`, width: `${100 * width}%`});
    box.style.setProperty('--hue', 8 + sum([...node.name], letter => letter.codePointAt(0)) % 42);
    graph.append(box);
    return box;
  }
  function addCallees(node, depth, left, whole) {
    let rows = depth;
    for (const child of [...node.children.values()].sort((a, b) => b.amount - a.amount)) {
      const width = child.amount / whole;
      if (width < FLAME_NARROWEST) break;
      addBox(child, depth, left, width);
      rows = Math.max(rows, addCallees(child, depth + 1, left, whole));
      left += width;
    }
    return rows;
  }
  function zoom(node) {
    const path = [];
    for (let at = node; at; at = at.parent) path.unshift(at);
    graph.replaceChildren();
    const boxes = path.map((each, depth) => addBox(each, depth, 0, 1));
    graph.style.height = `${addCallees(node, path.length, 0, node.amount) * FLAME_ROW}px`;
    return boxes.at(-1);
  }
  zoom(root);
  return [graph, reading];
}

function heapSection({profiles: {heap}}) {
  const metrics = Object.keys(METRICS);
  return heap && [
    make('p', `${counted(heap.sites.length, 'allocation site')} on ${counted(heap.inputs, 'input')}.`),
    chooser('Width by', metrics, index => flameGraph(heap.sites, metrics[index])),
  ];
}

function change({before, after}) {
  if (!before) return 'new';
  return (after / before - 1).toLocaleString('en', {style: 'percent', signDisplay: 'always'});
}

function costSection({profiles: {cost}}) {
  return cost && [
    make('p', `${counted(cost.inputs, 'input')} compared.`,
         cost.not_compared > 0 && ` Not in the baseline: ${count(cost.not_compared)}.`,
         cost.missing > 0 && ` In the baseline but not run: ${count(cost.missing)}.`),
    cost.differences.length === 0 ? make('p', 'No differences.') : table(cost.differences, {
      'Verdict': ({failed}) => make(failed ? 'span.badge.new' : 'span.badge', failed ? 'failed' : 'passed'),
      'Function': difference => make('code', difference.function),
      'Metric': ({metric}) => metric,
      '#Before': ({before}) => count(before),
      '#After': ({after}) => count(after),
      '#Change': change,
      'Input that grew most': ({input}) => input,
    }),
  ];
}
