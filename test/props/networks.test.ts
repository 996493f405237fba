import { testNetworks } from "./networks.js";

testNetworks([60], 6);
