// What the staff's routes give, as far as this page reads it. See docs/http.md.

/**
 * @typedef {object} Status
 * @property {string} exhibit
 * @property {"waiting" | "starting" | "running" | "paused" | "resting"} state
 * @property {number} ticks_per_second
 * @property {number} frames_per_second
 * @property {string} quality
 * @property {NodeStatus[]} nodes
 * @property {StationStatus[]} stations
 * @property {{what: string, advice: string, serious: boolean}[]} notices
 * @property {number} revision
 */

/**
 * @typedef {object} NodeStatus
 * @property {string} name
 * @property {"down" | "cut_off" | "sitting_out" | "joining" | "up"} state
 * @property {number} creatures
 * @property {string[]} panels
 * @property {Record<string, string>} dark_panels
 * @property {boolean} behind
 */

/**
 * @typedef {object} StationStatus
 * @property {string} name
 * @property {string} colour
 * @property {"no_pad" | "unplugged" | "off" | "ready" | "playing"} state
 * @property {{pc: string, port: string} | null} pad
 * @property {string | null} species
 */

/**
 * @typedef {object} Dial
 * @property {string} name
 * @property {string | null} goal
 * @property {"weight" | "metres" | "degrees"} unit
 * @property {number} value
 * @property {number} normal
 * @property {number} min
 * @property {number} max
 */

/**
 * @typedef {object} Species
 * @property {string} name
 * @property {string} colour
 * @property {boolean} added
 * @property {boolean} can_be_sent
 * @property {{value: number, normal: number, max: number}} count
 * @property {Dial[]} dials
 */

/**
 * @typedef {object} Panel
 * @property {string} name
 * @property {number[]} corner
 * @property {number[]} size
 * @property {number[]} pixels
 * @property {number[][]} corners
 * @property {number} gain
 * @property {number[]} white
 */

/**
 * @typedef {object} Settings
 * @property {Record<string, Record<string, number>>} dials
 * @property {Record<string, number>} population
 * @property {Record<string, unknown>} water
 * @property {boolean} visitors_locked
 * @property {Record<string, boolean>} stations_off
 * @property {string} unlocked
 * @property {Record<string, unknown>} screens
 * @property {string[]} removed
 */

/** @typedef {{min: number[], max: number[]}} Bounds */
/** @typedef {{light: number, current: number[], surge: number}} Water */
/** @typedef {{pattern: string | null, xray: number | null, quality: string | null}} View */
/** @typedef {{number: number, name: string, station: string, day: string}} Design */
/** @typedef {{slabs: (Bounds & {node: string})[], species: {name: string, length: number, dots: number[][]}[], window: {low: number[], high: number[]}}} TankMap */

/**
 * @typedef {object} Overview
 * @property {number} revision
 * @property {boolean} can_undo
 * @property {boolean} paused
 * @property {boolean} keeps
 * @property {boolean} has_food
 * @property {boolean} hunting
 * @property {View} view
 * @property {string[]} unreadable
 * @property {Settings} settings
 * @property {{value: Water, normal: Water}} water
 * @property {object} hours
 * @property {string | null} stay_open_until
 * @property {Bounds} tank
 * @property {number[]} wall_size
 * @property {{species: string} | null} school
 * @property {Species[]} species
 * @property {Panel[]} panels
 * @property {string[]} supplied_presets
 * @property {string[]} presets
 * @property {Design[]} designs
 */

export {};
