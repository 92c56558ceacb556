// The depth buffer, which only trees use.

float tree_depth(float depth) { return clamp(depth / 512.0, 0.0, 1.0); }
