# Draws the outline of a shape: what an erosion takes away from it.
#
#     make ruby && ruby -Ibuild/ruby samples/ruby/outline.rb
require "openvx"

SHAPE = %w[
  ............
  ..######....
  ..########..
  ..########..
  ..########..
  ............
].freeze
width = SHAPE.first.size

context = OpenVX::Context.new
graph = OpenVX::Graph.new(context)
shape = OpenVX::Image.new(context, width, SHAPE.size, OpenVX::DF_IMAGE_U8)
outline = OpenVX::Image.new(context, width, SHAPE.size, OpenVX::DF_IMAGE_U8)
inside = OpenVX::Image.new(graph) # made in a graph, so virtual

OpenVX::Node.new(graph, "org.khronos.openvx.erode_3x3", [shape, inside])
OpenVX::Node.new(graph, OpenVX::KERNEL_XOR, [shape, inside, outline])

shape.pixels = SHAPE.join.chars.map { |pixel| pixel == "#" ? 255 : 0 }.pack("C*")
graph.process
outline.pixels.bytes.each_slice(width) do |row|
  puts row.map { |pixel| pixel.zero? ? "." : "#" }.join
end
