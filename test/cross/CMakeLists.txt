spirv_direct_add_test(cross_test
  ../harness/case_file.cpp
  buffer_arrays.cpp
  generated_test.cpp
  limits_test.cpp
  round_trip.cpp
  round_trip_test.cpp)
target_link_libraries(cross_test PRIVATE spirv-direct-generator)
