// A run's samples over time.

const PLOT = {width: 560, height: 180, left: 66, right: 26, top: 10, bottom: 24};
const TIME_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 43200, 86400];

// A round step that cuts `most` into four parts at most.
function roundStep(most, base = 10) {
  const power = base ** Math.floor(Math.log(most / 4) / Math.log(base));
  return power * [1, 2, 5, 10].find(factor => factor * power * 4 >= most);
}

function multiples(step, most) {
  return Array.from({length: Math.floor(most / step + 1e-9) + 1}, (_, index) => index * step);
}

function plot(title, points, {tick = shortCount, exact = count, base = 10} = {}) {
  const end = Math.max(points.at(-1)[0], 0.04);
  const most = Math.max(4, ...points.map(([, value]) => value));
  const step = roundStep(most, base);
  const top = Math.ceil(most / step) * step;
  const timeStep = end < 2 ? roundStep(end) : TIME_STEPS.find(each => each * 6 >= end) ?? 86400 * roundStep(end / 86400);
  const x = time => PLOT.left + time / end * (PLOT.width - PLOT.left - PLOT.right);
  const y = value => PLOT.top + (1 - value / top) * (PLOT.height - PLOT.top - PLOT.bottom);

  const reading = make('span.faint', {role: 'status'});
  const dot = make('circle', {r: 4});
  let current;
  function point(index) {
    current = Math.max(0, Math.min(index, points.length - 1));
    const [time, value] = points[current];
    dot.setAttribute('cx', x(time));
    dot.setAttribute('cy', y(value));
    reading.textContent = ` ${exact(value)} at ${duration(time)}`;
  }
  point(Infinity);

  const drawing = make('svg', {
    viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img', tabindex: 0,
    'aria-label': `${title} over time. The arrow keys read the values.`,
    keydown: ({key}) => point(current + ({ArrowLeft: -1, ArrowRight: 1}[key] ?? 0)),
    pointermove: ({offsetX}) =>
        point(points.findLastIndex(([time]) => x(time) <= offsetX * PLOT.width / drawing.clientWidth)),
    pointerleave: () => point(Infinity),
  },
  multiples(step, top).map(value => [
    make('line.grid', {x1: x(0), x2: x(end), y1: y(value), y2: y(value)}),
    make('text', {x: x(0) - 8, y: y(value) + 4, 'text-anchor': 'end'}, tick(value)),
  ]),
  multiples(timeStep, end).map(time => make('text', {x: x(time), y: PLOT.height - 6, 'text-anchor': 'middle'}, duration(time))),
  make('polyline', {points: points.map(([time, value]) => `${x(time)},${y(value)}`).join(' ')}), dot);
  return make('figure', make('figcaption', make('strong', title), reading), drawing);
}

// Each over the few samples before it, to smooth out a worker's restart.
function speeds(samples) {
  return samples.map(([time, executions], index) => {
    const [since, before] = samples[index - 4] ?? [0, 0];
    return [time, time > since ? Math.max(0, executions - before) / (time - since) : 0];
  });
}

function runView({samples}) {
  const column = index => samples.map(sample => [sample[0], sample[index]]);
  return make('div.plots', plot('Edges', column(2)), plot('Executions per second', speeds(samples)),
              plot('Corpus size', column(3)), plot('Depot memory', column(4), {tick: bytes, exact: bytes, base: 2}));
}

function plotsSection({runs}) {
  const name = ({command, started, samples}) =>
      `${command}, ${date(started)}: ${counted(samples.at(-1)[1], 'execution')} in ${duration(samples.at(-1)[0])}`;
  return runs.length > 0 && chooser('Run', runs.map(name), index => runView(runs[index]));
}
