// The page that a run writes.

async function watch(game) {
  const viewer = await Viewer.open(game.fight);
  const dialog = element('dialog', {
    onclose: () => {
      viewer.pause();
      dialog.remove();
    },
  });
  const close = element('button', {onclick: () => dialog.close()}, 'Close');
  dialog.append(
      element(
          'header', {}, element('strong', {}, `Game ${game.number}: ${game.p1} against ${game.p2}`),
          close),
      viewer.root);
  document.body.append(dialog);
  dialog.showModal();
  viewer.root.focus();
  viewer.toggle();
}

/** @return {string} In time mode HP is negative. */
function roundText([p1, p2, frames]) {
  return `${p1}${p1 < 0 || p2 < 0 ? ' to ' : '–'}${p2} (${(frames / 60).toFixed(0)} s)`;
}

/** @return {!Array<!HTMLElement>} */
function gamesSection(games, count) {
  const rows = games.map(
      (game) =>
          [`${game.number}`,
           game.p1,
           game.p2,
           game.character,
           game.fault || game.rounds.map(roundText).join(', '),
           game.fight ? element('button', {class: 'watch', onclick: () => watch(game)}, 'Watch') :
                        element('code', {}, game.file ?? ''),
  ]);
  const listed = games.length < count ?
      `These are the first ${games.length} of ${count} games; the journal has them all. ` :
      '';
  return section(
      'Games', tableOf(['game', 'P1', 'P2', 'character', 'HP left in each round', 'replay'], rows),
      listed + 'To watch a file that is named here, give it to "icebreaker replay view".');
}

function showReport({title, command, tables, standings, games, game_count: count}) {
  const rated = standings.filter(({elo}) => elo);
  const charts = rated.length === 0 ? [] : [
    ...section('Ratings', ratingChart(rated), 'Elo, averaging 0, with 95% intervals.'),
    ...section(
        'Time to a knock-out', timeChart(rated),
        'Rounds by the second in which the agent knocked its opponent out. Each row has its own scale.'),
  ];
  document.title = title;
  document.querySelector('main').append(
      element('h1', {}, title), element('p', {}, element('code', {}, command)),
      ...tables.flatMap(
          (table) => section(table.title, tableOf(table.header, table.rows), table.note)),
      ...charts, ...gamesSection(games, count));
}

showReport(pageData);
