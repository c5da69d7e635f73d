// The list of findings, and the story of each.

const SHOWN_FRAMES = 4;
const STATUS_ORDER = ['new', 'known', 'fixed'];

function frameList(frames) {
  return make('ol.frames', frames.map(
      ([name, place]) => make('li', make('code', name), ' ', make('span.faint', {title: place}, shortPath(place)))));
}

function stepView(step, index) {
  const outer = step.frames.slice(SHOWN_FRAMES);
  const omitted = step.omitted_frames > 0 && make('p.faint', `and ${step.omitted_frames} more, in the sanitizer's report`);
  return make('li.pair',
      make('div', make('h4', `${index + 1}. ${step.heading}`), frameList(step.frames.slice(0, SHOWN_FRAMES)),
           outer.length > 0 && fold('details.faint', counted(outer.length, 'more caller'), () => [frameList(outer), omitted])),
      make('div',
           step.lines.length > 0 &&
               sourceLines(step.lines, step.first_line, line => line === step.line ? ['.marked', '>'] : ['', ' ']),
           step.remark && make('p.notice', step.remark)));
}

function inputView(input) {
  return [
    make('h4', `Input, ${counted(input.size, 'byte')}`,
         input.shown < input.size && make('span.faint', ` (the first ${count(input.shown)} are shown)`)),
    input.size > 0 && make('div.pair', preformatted(input.text, '.wrapped.input'), preformatted(input.hex.join('\n'), '.hex')),
    make('p.faint', input.path),
  ];
}

function recipeView([purpose, command]) {
  const text = preformatted(command, '.wrapped');
  // Selected first, for a browser that withholds the clipboard.
  const copy = () => {
    getSelection().selectAllChildren(text);
    navigator.clipboard?.writeText(command).catch(() => {});
  };
  return [make('h4', purpose), make('div.recipe', text, make('button', {click: copy}, 'Copy'))];
}

function findingView(finding, open) {
  const details = fold(
      'details.row.finding',
      [make('span', {class: `badge ${finding.status}`}, finding.status), make('code', finding.id),
       make('strong', finding.title), make('span.faint', finding.target)],
      () => [
        make('ol.steps', finding.steps.map(stepView)),
        finding.notes.length > 0 && [make('h4', 'Notes'), make('ul', finding.notes.map(note => make('li', note)))],
        inputView(finding.input),
        finding.recipes.map(recipeView),
        make('p', fold('details', "The sanitizer's report", () => preformatted(finding.report))),
      ],
      open);
  details.id = finding.id;
  return details;
}

function findingsSection(findings) {
  if (!findings.length) return make('p', 'No findings.');
  const rank = finding => STATUS_ORDER.indexOf(finding.status);
  const sorted = findings.toSorted((left, right) => rank(left) - rank(right));
  // The page's address may name a finding to open.
  const opened = sorted.find(finding => location.hash === `#${finding.id}`) ?? sorted[0];
  const rows = sorted.map(finding => findingView(finding, finding === opened));
  const shown = make('span.faint', {role: 'status'});
  function filter({target: {value}}) {
    const words = value.toLowerCase().split(/\s+/);
    sorted.forEach(({status, id, title, target, steps}, index) => {
      const text = [status, id, title, target, steps.map(step => step.frames)].join(' ').toLowerCase();
      rows[index].hidden = !words.every(word => text.includes(word));
    });
    shown.textContent = `${count(sum(rows, row => !row.hidden))} of ${count(rows.length)}`;
  }
  return [
    rows.length > 1 && make('p.controls', make('label', 'Filter ', make(
        'input', {type: 'search', size: 32, placeholder: 'ID, kind, function or file', input: filter})), shown),
    rows,
  ];
}
