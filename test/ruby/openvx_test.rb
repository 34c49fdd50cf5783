# The Ruby extension. `make test-ruby` runs this from the repository's root.
require "minitest/autorun"
require "open3"
require "openvx"

VX = OpenVX
BUILD = ENV.fetch("BUILD", "build")

class OpenVXTest < Minitest::Test
  def setup
    @context = VX::Context.new
    @graph = VX::Graph.new(@context)
  end

  def grey(pixels = nil, context = @context)
    VX::Image.new(context, 4, 1, VX::DF_IMAGE_U8).tap { _1.pixels = pixels.pack("C*") if pixels }
  end

  def run_ruby(*arguments)
    output, status = Open3.capture2e(RbConfig.ruby, "-w", "-I#{BUILD}/ruby", *arguments)
    assert status.success?, output
    output
  end

  def test_the_example_draws_its_outline
    assert_equal <<~PICTURE, run_ruby("samples/ruby/outline.rb")
      ............
      ..######....
      ..#....###..
      ..#......#..
      ..########..
      ............
    PICTURE
  end

  def test_rgba_and_rgbx_each_keep_their_value
    {VX::DF_IMAGE_RGBA => "RGBA", VX::DF_IMAGE_RGBX => "RGBX"}.each do |format, letters|
      image = VX::Image.new(@context, 1, 1, format).tap { _1.pixels = "abcd" }
      assert_equal [letters, "abcd"], [[image.format].pack("V"), image.pixels]
    end
  end

  def test_every_reference_has_a_count_and_a_type
    {
      VX::TYPE_CONTEXT => @context,
      VX::TYPE_GRAPH => @graph,
      VX::TYPE_KERNEL => VX::Kernel.new(@context, VX::KERNEL_AND),
      VX::TYPE_NODE => VX::Node.new(@graph, VX::KERNEL_NOT, [grey, grey]),
      VX::TYPE_IMAGE => grey,
      VX::TYPE_SCALAR => VX::Scalar.new(@context, VX::TYPE_INT32),
      VX::TYPE_ARRAY => VX::Array.new(@context, VX::TYPE_KEYPOINT, 5),
      VX::TYPE_TENSOR => VX::Tensor.new(@context, [2, 3], VX::TYPE_FLOAT32)
    }.each { |type, reference| assert_equal [type, 1], [reference.type, reference.count] }

    kernels = Array.new(2) { VX::Kernel.new(@context, "org.khronos.openvx.or") }
    assert_equal [2, VX::KERNEL_OR], [kernels[0].count, kernels[1].enum]
  end

  def test_a_node_is_made_from_a_kernel_a_name_or_an_enum
    kernel = VX::Kernel.new(@context, VX::KERNEL_NOT)
    [kernel, kernel.name, kernel.enum].each do |key|
      graph = VX::Graph.new(@context)
      VX::Node.new(graph, key, [grey([0, 1, 2, 255]), output = grey])
      graph.verify.process
      assert_equal [255, 254, 253, 0], output.pixels.bytes
    end
  end

  def test_pixels_of_every_layout_come_back
    { U1: 4, U8: 32, S16: 64, RGB: 96, YUYV: 64, NV12: 48, IYUV: 48, F32: 128, RGB48: 192,
      F32X3: 384 }.each do |name, size|
      image = VX::Image.new(@context, 16, 2, VX.const_get("DF_IMAGE_#{name}"))
      image.pixels = pixels = Random.new(size).bytes(size)
      assert_equal pixels, image.pixels, name
    end
  end

  def test_planes_follow_one_another
    image = VX::Image.new(@context, 8, 2, VX::DF_IMAGE_NV12)
    image.pixels = [*0...24].pack("C*")
    channel = VX::Scalar.new(@context, VX::TYPE_ENUM, VX::CHANNEL_V)
    VX::Node.new(@graph, VX::KERNEL_CHANNEL_EXTRACT, [image, channel, output = grey])
    @graph.process
    assert_equal [17, 19, 21, 23], output.pixels.bytes
  end

  def test_scalars_hold_their_values_and_refuse_others
    { INT8: -128, UINT64: 2**64 - 1, FLOAT32: 0.25, BOOL: false, SIZE: 7 }.each do |name, value|
      assert_equal value, VX::Scalar.new(@context, VX.const_get("TYPE_#{name}"), value).value
    end
    scalar = VX::Scalar.new(@context, VX::TYPE_UINT8, 9)
    [256, -1, 1.5].each { |value| assert_raises(RangeError) { scalar.value = value } }
    assert_raises(TypeError) { scalar.value = "9" }
    assert_equal 9, scalar.value
  end

  def test_a_graph_fills_scalars_and_arrays
    least, most = Array.new(2) { VX::Scalar.new(@context, VX::TYPE_UINT8) }
    places = VX::Array.new(@context, VX::TYPE_COORDINATES2D, 3)
    VX::Node.new(@graph, VX::KERNEL_MINMAXLOC, [grey([5, 9, 2, 9]), least, most, nil, places])
    @graph.process
    assert_equal [2, 9, 2, 3], [least.value, most.value, places.length, places.capacity]
    assert_equal [1, 0, 3, 0], places.items.unpack("L*")

    ["x" * 7, "x" * 32].each { |items| assert_raises(ArgumentError) { places.items = items } }
    assert_equal 2, places.length
    places.items = [7, 8].pack("L*")
    assert_equal [7, 8], places.items.unpack("L*")
  end

  def test_tensors_are_added
    term, sum = Array.new(2) { VX::Tensor.new(@context, [3, 2], VX::TYPE_INT16, 8) }
    term.elements = [1, -2, 3, 4, 5, 30_000].pack("s*")
    policy = VX::Scalar.new(@context, VX::TYPE_ENUM, VX::CONVERT_POLICY_SATURATE)
    VX::Node.new(@graph, VX::KERNEL_TENSOR_ADD, [term, term, policy, sum])
    @graph.process
    assert_equal [[3, 2], [2, -4, 6, 8, 10, 32_767]], [sum.dims, sum.elements.unpack("s*")]
  end

  def test_a_module_adds_kernels
    @context.load_kernels("#{BUILD}/lib/runvx/libdither.so")
    VX::Node.new(@graph, "sample.dither", [grey([100] * 4), output = grey])
    @graph.process
    assert_equal [0, 255, 0, 255], output.pixels.bytes
  end

  def test_errors_carry_the_message_and_status_of_the_library
    error = assert_raises(VX::Error) { VX::Node.new(@graph, "nothing", []) }
    assert_equal ["no kernel is named 'nothing'", VX::ERROR_INVALID_PARAMETERS],
                 [error.message, error.status]

    colour = VX::Image.new(@context, 4, 1, VX::DF_IMAGE_RGB)
    VX::Node.new(@graph, VX::KERNEL_EQUALIZE_HISTOGRAM, [colour, grey])
    assert_match(/\Aequalize_histogram: input is RGB2, expected/,
                 assert_raises(VX::Error) { @graph.verify }.message)
    assert_match(/virtual/, assert_raises(VX::Error) { VX::Image.new(@graph).pixels }.message)
    assert_raises(VX::Error) { VX::Image.new(@context, -1, 1, VX::DF_IMAGE_U8) }
    assert_raises(VX::Error) { VX::Tensor.new(@context, [2**40, 2**40], VX::TYPE_UINT8) }
  end

  def test_a_refused_node_leaves_the_graph_as_it_was
    VX::Node.new(@graph, VX::KERNEL_NOT, [grey([1, 2, 3, 4]), output = grey])
    [[grey, grey, grey], [grey(nil, VX::Context.new), grey], [grey, @graph]].each do |parameters|
      assert_raises(VX::Error) { VX::Node.new(@graph, VX::KERNEL_NOT, parameters) }
    end
    assert_raises(TypeError) { VX::Node.new(@graph, VX::KERNEL_NOT, [grey, 3]) }
    @graph.process
    assert_equal [254, 253, 252, 251], output.pixels.bytes
  end

  def test_wrong_arguments_are_ruby_errors
    assert_raises(ArgumentError) { grey([1, 2, 3]) }
    assert_raises(ArgumentError) { VX::Tensor.new(@context, [1] * 7, VX::TYPE_UINT8) }
    [nil, 3, grey].each do |parent|
      assert_raises(TypeError) { VX::Graph.new(parent) }
      assert_raises(TypeError) { grey(nil, parent) }
    end
    assert_raises(TypeError) { grey.dup }
    assert_raises(TypeError) { VX::Image.allocate }
  end

  # Only the graph and the output are left: not the context, the input or the node.
  def orphans
    context = VX::Context.new
    graph = VX::Graph.new(context)
    VX::Node.new(graph, VX::KERNEL_NOT, [grey([1, 2, 3, 4], context), output = grey(nil, context)])
    [graph, output]
  end

  def assert_runs(graph, output)
    graph.process
    assert_equal [254, 253, 252, 251], output.pixels.bytes
  end

  def test_objects_outlive_their_variables_and_survive_compaction
    pairs = Array.new(20) { orphans }
    GC.start
    GC.verify_compaction_references(toward: :empty)
    GC.compact
    GC.start
    pairs.each { assert_runs(*_1) }
    assert_raises(VX::Error) { VX::Node.new(pairs[0][0], "nothing", []) }
  end

  def test_a_collection_may_come_at_any_allocation
    GC.stress = true
    assert_runs(*orphans)
    assert_equal 5, VX::Scalar.new(VX::Context.new, VX::TYPE_INT32, 5).value
    assert_raises(VX::Error) { VX::Kernel.new(VX::Context.new, "nothing") }
  ensure
    GC.stress = false
  end

  def test_pixels_count_towards_the_next_collection
    pixels = "\0".b * 4_000_000
    collections = GC.count
    50.times { VX::Image.new(@context, 2000, 2000, VX::DF_IMAGE_U8).pixels = pixels }
    assert_operator GC.count, :>, collections
  end

  def test_dead_objects_are_released
    500.times { grey }
    GC.start
    assert_operator @context.references, :<, 50
  end

  # The collector sweeps by address. Holes in the heap put a context before or after its objects.
  def test_objects_that_die_together_are_freed_in_any_order
    assert_equal "", run_ruby("-ropenvx", "-e", <<~RUBY)
      random = Random.new(1)
      kept = []
      300.times do |round|
        context = OpenVX::Context.new
        graph = OpenVX::Graph.new(context)
        images = [OpenVX::Image.new(context, 4, 1, OpenVX::DF_IMAGE_U8), OpenVX::Image.new(graph)]
        node = OpenVX::Node.new(graph, OpenVX::KERNEL_NOT, images)
        kept << [context, graph, node, *images].sample(random: random)
        kept = kept.sample(kept.size / 2, random: random) if round % 20 == 0
        round % 50 == 0 ? GC.compact : GC.start(full_mark: round.odd?)
      end
      exit kept.all? { _1.count == 1 }
    RUBY
  end
end
