export { facts as cloudFacts } from "../constraints/vocabulary/facts";
