import "./alerts.js";
import "./focus.js";
import "./hand.js";
import "./keys.js";
import "./motion.js";
import "./scene.js";
import { connect } from "./link.js";

connect();
