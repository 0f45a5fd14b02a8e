// What the start-up snapshot holds besides Node's own bootstrap, which conda-forge's build repeats at each start.
require("fs");
require("net"); // console.log needs it
require("readline");
require("stream");
