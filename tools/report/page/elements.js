// The building blocks of the page. Strings only ever become text nodes.

const PAGE_ROWS = 200;

// make('p.faint', {title: 'x'}, 'text', node, [more]); false and null are skipped.
function make(name, ...parts) {
  const [tag, ...classes] = name.split('.');
  const isDrawing = ['svg', 'line', 'polyline', 'circle', 'text'].includes(tag);
  const element = isDrawing ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (!part) continue;
    if (part.constructor !== Object) {
      element.append(part);
      continue;
    }
    for (const [key, value] of Object.entries(part)) {
      if (typeof value === 'function') element.addEventListener(key, value);
      else element.setAttribute(key, value);
    }
  }
  return element;
}

const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const count = number => Math.round(number).toLocaleString('en');
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
const shortCount = number => number.toLocaleString('en', {notation: 'compact', maximumSignificantDigits: 3});
const date = milliseconds => new Date(milliseconds).toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'long'});
// Rounded down, so that 100% means all.
const percent = (part, whole) => `${whole ? Math.floor(100 * part / whole) : 0}%`;

function scaled(number, units) {
  const [size, unit] = units.findLast(([least]) => number >= least) ?? units[0];
  return `${Number((number / size).toFixed(number < size ? 2 : 1))} ${unit}`;
}
const bytes = number => scaled(number, ['B', 'KiB', 'MiB', 'GiB', 'TiB'].map((unit, i) => [1024 ** i, unit]));
const duration = seconds => scaled(seconds, [[1, 's'], [60, 'min'], [3600, 'h'], [86400, 'd']]);

// A path without the folder in which the report was written.
function shortPath(path) {
  return path.startsWith(report.source_root) ? path.slice(report.source_root.length) : path;
}

// Its body is built when it is first opened, which keeps a large page quick.
function fold(name, summary, makeBody, open = false) {
  const details = make(name, make('summary', summary));
  const fill = () => details.children.length === 1 && details.append(make('div', makeBody()));
  details.addEventListener('toggle', fill);
  if (open) fill();
  details.open = open;
  return details;
}

// Fills `parent` with the first rows, and returns a button that adds more.
function fillInPages(parent, items, makeRow) {
  const more = make('button', {click: addPage});
  let shown = 0;
  function addPage() {
    parent.append(...items.slice(shown, shown += PAGE_ROWS).map(makeRow));
    more.textContent = `Show more (${count(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  }
  addPage();
  return make('p', more);
}

function list(items, makeRow) {
  const rows = make('div');
  return [rows, fillInPages(rows, items, makeRow)];
}

// `columns` maps each heading to a function of a row. A leading # aligns it right.
function table(items, columns) {
  const cells = (tag, content) => Object.entries(columns).map(
      ([heading, cell]) => make(heading.startsWith('#') ? `${tag}.number` : tag, content(heading, cell)));
  const body = make('tbody');
  return [
    make('table', make('thead', make('tr', cells('th', heading => heading.replace('#', '')))), body),
    fillInPages(body, items, item => make('tr', cells('td', (_, cell) => cell(item)))),
  ];
}

// A menu, and below it what `show` makes of the chosen index.
function chooser(label, names, show) {
  const shown = make('div', show(0));
  const menu = make('select', names.map(name => make('option', name)),
                    {change: () => shown.replaceChildren(make('div', show(menu.selectedIndex)))});
  return [make('p.controls', make('label', `${label} `, menu)), shown];
}

const preformatted = (text, style = '') => make(`pre${style}`, {tabindex: 0}, text);

function share(part, whole) {
  const filled = make('span');
  filled.style.width = percent(part, whole);
  return make('span.share', make('span.bar', filled), percent(part, whole),
              make('span.faint', `${count(part)} of ${count(whole)}`));
}

// `decorate` gives each line's number its class and the text of its margin.
function sourceLines(lines, firstLine, decorate) {
  const digits = String(firstLine + lines.length).length;
  return make('pre.source', {tabindex: 0}, lines.map((line, index) => {
    const [style, margin] = decorate(firstLine + index);
    return make(`span${style}`, {'data-margin': `${String(firstLine + index).padStart(digits)} ${margin}`}, `${line}\n`);
  }));
}
