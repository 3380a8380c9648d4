// How each component behaves under the pen. Set by eye, from what beginners draw.

/**
 * `tier`: a new thing goes behind those of higher tiers, so that ground drawn under a tree leaves the tree standing.
 * `form` says which strokes belong together (see joining.js). `lies` is for what other things stand on.
 * An `open` one is a ribbon, so a loop of it is not filled. Slender things have a `brush` size of their own.
 */
const HABITS = {
  moon: { tier: 0, far: true },
  "far mountain": { tier: 1, form: "peak", lies: true, far: true },
  "close mountain": { tier: 2, form: "peak", lies: true },
  ground: { tier: 2, form: "bank", lies: true },
  grass: { tier: 2, form: "bank", lies: true },
  water: { tier: 2, form: "water", lies: true },
  "far tree": { tier: 2, form: "spread" },
  waterfall: { tier: 3, form: "spread", brush: 30 },
  path: { tier: 3, form: "spread", open: true, brush: 14 },
  bridge: { brush: 16 },
  figure: { brush: 16 },
  boat: { brush: 20 },
  mist: { form: "spread" },
  birds: { form: "spread", far: true },
};

/** By component id. */
export const habitsOf = (components) => components.map(({ name }) => ({ tier: 4, form: "upright", ...HABITS[name] }));
