// The least that it takes to play. The page loads its other scripts after these.
import "./focus.js";
import "./hand.js";
import { connect } from "./link.js";

connect();
