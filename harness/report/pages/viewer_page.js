// The page that `replay view` writes. A link can end in #N to open at the file's frame N.

document.title = pageData.title;
const pageReady = Viewer.open(pageData).then((viewer) => {
  document.querySelector('main').append(
      element('h1', {}, pageData.title), element('p', {}, pageData.verdict), viewer.root,
      element('p', {}, 'Space plays and pauses. The arrows step a frame, or a second with Shift.'));
  viewer.seek(Number(location.hash.slice(1)) || 0);
  viewer.root.focus({preventScroll: true});
});
