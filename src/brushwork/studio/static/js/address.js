// The page's address names what this tab shows, so that a reload shows it again.

export const recall = (name) => new URL(location).searchParams.get(name);

export function remember(name, value) {
  const url = new URL(location);
  url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}
