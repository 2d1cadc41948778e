// Each module wires up its own part of the page; restoring the state then sets them all going.

import "./frame.js";
import "./controls.js";
import "./asking.js";
import "./catalog.js";
import "./downloads.js";
import "./help.js";
import "./history.js";
import "./repeated.js";
import { restore } from "./saving.js";

restore();
