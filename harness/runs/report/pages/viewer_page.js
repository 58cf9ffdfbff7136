// The page that `replay view` writes. A link can end in #N to open at the file's frame N.

document.title = pageData.title;
// In a notebook's frame it has no address of its own.
const keepPlace = (index) => {
  if (location.protocol !== 'about:') history.replaceState(null, '', `#${index}`);
};
const pageReady = Viewer.open(pageData, keepPlace).then((viewer) => {
  const title = `${pageData.names[0]} against ${pageData.names[1]}`;
  const main = document.querySelector('main');
  main.classList.add('wide');
  main.append(
      element(
          'div', {class: 'theatre'},
          element(
              'header', {}, element('h1', {title}, title),
              element('code', {title: pageData.title}, pageData.title)),
          viewer.root),
      element('p', {}, pageData.verdict), ...pageData.tables.flatMap(tableSection));
  const follow = () => viewer.stopAt(Number(location.hash.slice(1)) || 0);
  addEventListener('hashchange', follow);
  if (location.hash) follow();
});
