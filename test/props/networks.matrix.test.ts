import { testNetworks } from "./networks.js";

testNetworks([30, 60, 144], 40);
