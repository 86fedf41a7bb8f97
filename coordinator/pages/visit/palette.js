/** The colours that a fish can be painted. Each is named by the word `colour_NAME`. */
export const PALETTE = {
  red: "#f0302c",
  orange: "#ff7a1a",
  yellow: "#ffd23f",
  green: "#3ed45a",
  turquoise: "#22dcd0",
  blue: "#2a74ff",
  purple: "#8f4dff",
  pink: "#ff2bd6",
  white: "#ffffff",
  black: "#14161c",
};
