// Every test in one process, so that they share one browser. Each file also runs by itself.

import "./access.test.js";
import "./built-fish.test.js";
import "./drawings.test.js";
import "./fingers.test.js";
import "./gallery.test.js";
import "./language.test.js";
import "./models.test.js";
import "./recovery.test.js";
import "./sensors.test.js";
import "./shows.test.js";
import "./staff.test.js";
import "./staff-truth.test.js";
import "./types.test.js";
import "./visitors.test.js";
import "./visitors-fish.test.js";
