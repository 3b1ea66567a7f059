import "./bundled";
import "../widgets/all";
