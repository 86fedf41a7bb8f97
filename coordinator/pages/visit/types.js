// What the visitors' routes give and take. See docs/http.md.

/** @typedef {"weights" | "blocks" | "language"} Unlocked */

/**
 * @typedef {object} Visit
 * @property {number} revision
 * @property {boolean} locked
 * @property {string[]} stations_off
 * @property {Unlocked} unlocked
 * @property {number[]} offsets
 * @property {string | null} emerging Null if the tank has no school to turn.
 */

/**
 * @typedef {object} Choices
 * @property {Record<string, {first_names: string[], last_names: string[], text: Record<string, string>}>} words
 * @property {{name: string, colour: string}[]} stations
 * @property {{name: string, tags: string[]}[]} species
 * @property {number} school_size
 * @property {string[]} shapes
 * @property {string[]} fins
 * @property {string[]} patterns
 * @property {{rules: number, goals: number, terms: number, weight: number, distances: number[]}} limits
 */

/** @typedef {{shape: string, fins: string, pattern: string, colours: string[]}} Look */

export {};
