// Coverage by edge, from the fuzzing build, and by line, from a profile.

const edgesIn = functions => sum(functions, each => each.edges);
const reachedIn = functions => sum(functions, each => each.reached);
const functionsIn = ({coverage}) => coverage.files.flatMap(({file, functions}) => functions.map(each => ({file, ...each})));
const fileName = file => make('code', {title: file}, shortPath(file) || '(no line table)');

function functionName({name, always_inlined}) {
  return [make('code', name), always_inlined && make('span.faint', ' inlined')];
}

function edgeFileView({file, functions}) {
  return fold('details.row', [fileName(file), share(reachedIn(functions), edgesIn(functions))], () => table(functions, {
    'Function': functionName,
    '#Line': ({line}) => line > 0 && String(line),
    'Edges reached': ({reached, edges, entered}) =>
        entered ? share(reached, edges) : make('span.bad', `never reached, ${counted(edges, 'edge')}`),
  }));
}

function edgeCoverageSection(target) {
  const {files, notes} = target.coverage;
  const notices = notes.map(note => make('p.notice', note));
  if (!files.length) return notes.length > 0 && notices;
  const functions = functionsIn(target);
  const never = functions.filter(each => !each.entered).sort((left, right) => right.edges - left.edges);
  const missed = file => edgesIn(file.functions) - reachedIn(file.functions);
  return [
    notices,
    make('p', share(reachedIn(functions), edgesIn(functions)),
         make('span.faint', ' edges, outside the standard library. Files with the most left to reach come first.')),
    list(files.toSorted((left, right) => missed(right) - missed(left)), edgeFileView),
    make('h4', `Never reached: ${count(never.length)} of ${counted(functions.length, 'function')}`),
    never.some(each => each.always_inlined) &&
        make('p.faint', 'An inlined function may have run without passing an edge of its own.'),
    never.length > 0 && make('div.never', table(never, {
      'Function': functionName,
      'Where': ({file, line}) => shortPath(file) + (line ? `:${line}` : ''),
      '#Edges': ({edges}) => count(edges),
    })),
  ];
}

function lineFileView({file, counts, source}) {
  const all = Object.values(counts);
  function decorate(line) {
    if (!(line in counts)) return ['', ' '.repeat(6)];
    return [counts[line] ? '.hit' : '.missed', shortCount(counts[line]).padStart(6)];
  }
  return fold('details.row', [fileName(file), share(sum(all, runs => runs > 0), all.length)], () => source ?
      sourceLines(source, 1, decorate) :
      [make('p.notice', 'The source file is missing.'),
       make('p', 'Lines that never ran: ', Object.keys(counts).filter(line => !counts[line]).join(', ') || 'none')]);
}

function lineCoverageSection({profiles: {lines}}) {
  return lines && [
    make('p', `How often each line ran on ${counted(lines.inputs, 'input')}.`), list(lines.files, lineFileView),
  ];
}
