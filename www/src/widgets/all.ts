import "./fill";
import "./find";
