// Lays out the page. It comes last of the scripts.

const report = JSON.parse(document.getElementById('data').textContent);

function overview(findings) {
  const tile = (figure, label, style = '') => make('div', make(`strong${style}`, figure), label);
  const fresh = sum(findings, finding => finding.status === 'new');
  const failures = sum(report.targets, ({profiles: {cost}}) => sum(cost?.differences ?? [], each => each.failed));
  const functions = report.targets.flatMap(functionsIn);
  const missing = report.missing_sources;
  return [
    make('div.tiles',
         tile(count(fresh), 'New findings', fresh ? '.bad' : ''),
         tile(count(sum(findings, finding => finding.status === 'known')), 'Known findings'),
         failures > 0 && tile(count(failures), 'Cost regressions', '.bad'),
         functions.length > 0 && tile(percent(reachedIn(functions), edgesIn(functions)), 'Edges reached'),
         tile(count(sum(report.targets, target => target.corpus)), 'Stored inputs')),
    make('p.faint', `${report.state}, ${counted(report.targets.length, 'target')}, as of ${date(report.written)}`),
    missing.length > 0 && fold(
        'details.notice.missing',
        `${counted(missing.length, 'source file')} could not be found. To show the source, write the report with --sources DIR.`,
        () => list(missing, path => make('div', make('code', path)))),
  ];
}

// Null if no target has anything to show.
function forEachTarget(view) {
  const parts = report.targets.map(target => [target.name, view(target)]).filter(([, part]) => part);
  return parts.length ? parts.map(([name, part]) => [report.targets.length > 1 && make('h3', name), part]) : null;
}

function showPage() {
  const findings = report.targets.flatMap(target => target.findings.map(each => ({target: target.name, ...each})));
  const sections = [
    ['findings', 'Findings', findingsSection(findings)],
    ['cost', 'Cost gate', forEachTarget(costSection)],
    ['plots', 'Over time', forEachTarget(plotsSection)],
    ['edges', 'Edge coverage', forEachTarget(edgeCoverageSection)],
    ['lines', 'Line coverage', forEachTarget(lineCoverageSection)],
    ['heap', 'Heap profile', forEachTarget(heapSection)],
  ].filter(([, , content]) => content);
  document.querySelector('nav').append(...sections.map(([id, title]) => make('a', {href: `#${id}`}, title)));
  document.querySelector('main').replaceChildren(
      make('div', overview(findings)),
      ...sections.map(([id, title, content]) => make('section', {id}, make('h2', title), content)));
}

showPage();
