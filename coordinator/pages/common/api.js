// Requests to the coordinator.

const TIMEOUT_MS = 5000;

/** The HTTP status codes that the pages tell apart. */
export const STATUS = {
  wrongCode: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooFrequent: 429,
  serverFault: 500,
  doneButUnsaved: 507,
};

/** The coordinator answered with an error. */
export class Refusal extends Error {
  /** @param {number} status @param {string} cause @param {any} [reply] The answer's whole body. */
  constructor(status, cause, reply) {
    super(cause);
    this.status = status;
    this.reply = reply;
  }
}

/** @param {unknown} error @param {number} status */
export const refusedWith = (error, status) => error instanceof Refusal && error.status === status;

/** @typedef {{body?: unknown, code?: string, timeoutMs?: number}} Options */

/**
 * Gives the response, or throws a `Refusal`. Any other error means that no answer came.
 * @param {string} method @param {string} path @param {Options} options
 */
export async function request(method, path, { body, code, timeoutMs = TIMEOUT_MS } = {}) {
  // A header holds bytes, and the coordinator reads them as UTF-8.
  const bearer = code && `Bearer ${String.fromCharCode(...new TextEncoder().encode(code))}`;
  const response = await fetch(path, {
    method,
    headers: bearer ? { authorization: bearer } : {},
    body: body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(response.status, answer.error ?? response.statusText, answer);
}

/** @param {string} path @returns {Promise<any>} */
export const get = async (path) => (await request("GET", path)).json();

/**
 * Gives a function that reads and then takes the answer. Answers can overtake each other, so it drops any
 * that is older than one already taken.
 * @template T
 * @param {() => Promise<T>} read @param {(answer: T) => void} take
 */
export function newestOnly(read, take) {
  let [asked, taken] = [0, 0];
  return async () => {
    const turn = ++asked;
    const answer = await read();
    if (turn < taken) return;
    taken = turn;
    take(answer);
  };
}

/** Shows a response's picture in an image. @param {HTMLImageElement} image @param {Response} response */
export async function showPicture(image, response) {
  const address = URL.createObjectURL(await response.blob());
  image.src = address;
  // Once it is decoded, the image holds the picture, and frees it when it leaves the page.
  await image.decode().catch(() => {});
  URL.revokeObjectURL(address);
}
