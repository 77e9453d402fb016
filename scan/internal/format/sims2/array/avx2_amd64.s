//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define AT   SI // the step being taken
#define LAST DI // the last step, which ends with the array

// START takes the size of the array from LAST.
#define START(size) LEAQ -size(AT)(LAST*1), LAST

#define NEXT(size, loop) \
	ADDQ $size, AT     \
	CMPQ AT, LAST      \
	JCS  loop          \
	LEAQ size(LAST), AX \
	CMPQ AT, AX        \
	MOVQ LAST, AT      \
	JNE  loop

#define SPREAD(value, to) MOVL $value, AX; VMOVD AX, X0; VPBROADCASTD X0, to

// HIGHEST_OF_X0 leaves the highest of eight 16-bit numbers in AX. The processor can only find the lowest.
#define HIGHEST_OF_X0 \
	VPCMPEQW    X1, X1, X1 \
	VPXOR       X1, X0, X0 \
	VPHMINPOSUW X0, X0     \
	VMOVD       X0, AX     \
	NOTL        AX         \
	MOVWLZX     AX, AX

// func allFinite(floats []byte) bool
TEXT ·allFinite(SB), NOSPLIT, $0-25
	MOVQ floats_base+0(FP), AT
	MOVQ floats_len+8(FP), LAST
	START(const_step)
	SPREAD(0x7F800000, Y2)
	VPXOR Y1, Y1, Y1 // the highest exponents

	PCALIGN $32

loop:
	VPAND   (AT), Y2, Y0
	VPMAXUD Y0, Y1, Y1
	NEXT(const_step, loop)

	VPCMPEQD Y2, Y1, Y1
	VPTEST   Y1, Y1
	SETEQ    ret+24(FP)
	VZEROUPPER
	RET

// The lanes that the first of every three numbers has in the first, second and third register of a step.
#define LANES_036 $0x49
#define LANES_147 $0x92
#define LANES_25  $0x24

// From its second or third number on, this table turns the lanes by one or two.
DATA turns<>+0(SB)/8, $0x0706050403020100
DATA turns<>+8(SB)/2, $0x0100
GLOBL turns<>(SB), RODATA|NOPTR, $10

// func allWithin(vectors []byte, squaredLength float32) bool
TEXT ·allWithin(SB), NOSPLIT, $0-33
	MOVQ         vectors_base+0(FP), AT
	MOVQ         vectors_len+8(FP), LAST
	START(const_vectorStep)
	MOVSS        squaredLength+24(FP), X6
	VBROADCASTSS X6, Y6
	VPMOVZXBD    turns<>+1(SB), Y7
	VPMOVZXBD    turns<>+2(SB), Y8
	VPXOR        Y9, Y9, Y9            // the lanes that were too long

	// Y3, Y4 and Y5 get the x, y and z of eight vectors, in the same order.
loop:
	VMOVUPS  (AT), Y0
	VMOVUPS  32(AT), Y1
	VMOVUPS  64(AT), Y2
	VBLENDPS LANES_147, Y1, Y0, Y3
	VBLENDPS LANES_25, Y2, Y3, Y3
	VBLENDPS LANES_25, Y1, Y0, Y4
	VBLENDPS LANES_036, Y2, Y4, Y4
	VBLENDPS LANES_036, Y1, Y0, Y5
	VBLENDPS LANES_147, Y2, Y5, Y5
	VPERMPS  Y4, Y7, Y4
	VPERMPS  Y5, Y8, Y5
	VMULPS   Y3, Y3, Y3
	VMULPS   Y4, Y4, Y4
	VMULPS   Y5, Y5, Y5
	VADDPS   Y4, Y3, Y3
	VADDPS   Y5, Y3, Y3
	VCMPPS   $6, Y6, Y3, Y3        // not less or equal
	VORPS    Y3, Y9, Y9
	NEXT(const_vectorStep, loop)

	VPTEST Y9, Y9
	SETEQ  ret+32(FP)
	VZEROUPPER
	RET

// func highestShort(shorts []byte) int
TEXT ·highestShort(SB), NOSPLIT, $0-32
	MOVQ  shorts_base+0(FP), AT
	MOVQ  shorts_len+8(FP), LAST
	START(const_step)
	VPXOR Y0, Y0, Y0

	PCALIGN $32

loop:
	VPMAXUW (AT), Y0, Y0
	NEXT(const_step, loop)

	VEXTRACTI128 $1, Y0, X1
	VPMAXUW      X1, X0, X0
	HIGHEST_OF_X0
	MOVQ         AX, ret+24(FP)
	VZEROUPPER
	RET

// func highestSuccessor(data []byte) int
TEXT ·highestSuccessor(SB), NOSPLIT, $0-32
	MOVQ  data_base+0(FP), AT
	MOVQ  data_len+8(FP), LAST
	START(const_step)
	SPREAD(0x01010101, Y2)
	VPXOR Y0, Y0, Y0

	PCALIGN $32

loop:
	VPADDB  (AT), Y2, Y1
	VPMAXUB Y1, Y0, Y0
	NEXT(const_step, loop)

	VEXTRACTI128 $1, Y0, X1
	VPMAXUB      X1, X0, X0
	VPSLLW       $8, X0, X1
	VPMAXUB      X1, X0, X0
	HIGHEST_OF_X0
	SHRL         $8, AX
	MOVQ         AX, ret+24(FP)
	VZEROUPPER
	RET

// func anyPointTriangle(indices []byte) bool
TEXT ·anyPointTriangle(SB), NOSPLIT, $0-25
	MOVQ  indices_base+0(FP), AT
	MOVQ  indices_len+8(FP), LAST
	START(const_triangleStep)
	VPXOR Y2, Y2, Y2 // the lanes that equalled the next two

loop:
	VMOVDQU  2(AT), Y0
	VPCMPEQW (AT), Y0, Y1
	VPCMPEQW 4(AT), Y0, Y0
	VPAND    Y1, Y0, Y0
	VPOR     Y0, Y2, Y2
	NEXT(const_triangleStep, loop)

	VPMOVMSKB Y2, AX
	TESTL     $0x41041041, AX // every sixth byte starts a triangle
	SETNE     ret+24(FP)
	VZEROUPPER
	RET

#define DEEP     DX
#define ANY_DEEP BX
#define USED     Y4 // before this step, in every lane
#define SKIPPED  Y5
#define ONES     Y6
#define LAST_ONE Y7 // spreads the last number of each half

#define LOOK_UP(offset) MOVWLZX offset(AT), AX; ORB (DEEP)(AX*1), ANY_DEEP

// func useCorners(indices []byte, used int, deep *[1 << 16]byte) (nowUsed int, sound bool)
TEXT ·useCorners(SB), NOSPLIT, $0-49
	MOVQ         indices_base+0(FP), AT
	MOVQ         indices_len+8(FP), LAST
	START(const_step)
	MOVQ         deep+32(FP), DEEP
	MOVQ         used+24(FP), X0
	VPBROADCASTW X0, USED
	SPREAD(0x00010001, ONES)
	SPREAD(0x0F0E0F0E, LAST_ONE)
	VPXOR        SKIPPED, SKIPPED, SKIPPED
	XORL         ANY_DEEP, ANY_DEEP

loop:
	// Y0 has the indices, and Y1 how many vectors each needs. Y2 gets the most that is needed before it in its half.
	VMOVDQU  (AT), Y0
	VPADDUSW ONES, Y0, Y1
	VPSLLDQ  $2, Y1, Y2
	VPSLLDQ  $2, Y2, Y3
	VPMAXUW  Y3, Y2, Y2
	VPSLLDQ  $4, Y2, Y3
	VPMAXUW  Y3, Y2, Y2
	VPSLLDQ  $8, Y2, Y3
	VPMAXUW  Y3, Y2, Y2

	// Y1 gets what each half needs in all, and the second half learns of the first.
	VPMAXUW    Y2, Y1, Y1
	VPSHUFB    LAST_ONE, Y1, Y1
	VPERM2I128 $0x08, Y1, Y1, Y3
	VPMAXUW    Y3, Y2, Y2
	VPMAXUW    USED, Y2, Y2
	VPSUBUSW   Y2, Y0, Y0
	VPOR       Y0, SKIPPED, SKIPPED
	VPERM2I128 $0x01, Y1, Y1, Y3
	VPMAXUW    Y3, Y1, Y1
	VPMAXUW    Y1, USED, USED

	// Many processors gather more slowly than this.
	LOOK_UP(2)
	LOOK_UP(6)
	LOOK_UP(10)
	LOOK_UP(14)
	LOOK_UP(18)
	LOOK_UP(22)
	LOOK_UP(26)
	LOOK_UP(30)
	NEXT(const_step, loop)

	VPEXTRW $0, X4, AX
	MOVQ    AX, nowUsed+40(FP)
	VPTEST  SKIPPED, SKIPPED
	SETNE   AX
	ORB     AX, ANY_DEEP
	SETEQ   sound+48(FP)
	VZEROUPPER
	RET
