local C = require("native")
return function() print(C.TRAIT_COUNT, C.maths_sin(1), 2 ^ 0.3) return 0 end
