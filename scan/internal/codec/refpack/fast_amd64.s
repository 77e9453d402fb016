//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define IN        SI  // the next command
#define CHUNK_END R8
#define AHEAD     R14 // from a byte of the chunk to the size of its command; its LITERALS lie a chunk further
#define OUT       R9
#define TO        DI  // the index of the next byte to write
#define TO_STOP   R10 // leaves room for a short command
#define FORMS     R11
#define SIZE      CX
#define LITERALS  R12 // negated, so that they lead back from the command's end
#define LENGTH    R13
#define DISTANCE  DX
#define FROM      AX
#define ZERO      R15

#define ZEROS     Y8
#define WIDTHS    Y9
#define ONES      Y10
#define THREES    Y11
#define FOURS     Y12
#define LOW_FOUR  Y13
#define LOW_FIVE  Y14

#define SPREAD(value, to) MOVL $value, AX; VMOVD AX, X0; VPBROADCASTB X0, to

// END_OF_REPEAT puts that in BX, and gives up on a repeat that leaves no room for a vector.
#define END_OF_REPEAT LEAQ (TO)(LENGTH*1), BX; CMPQ BX, TO_STOP; JGE takeBack

// The frame has the sizes and the literals of one chunk, aligned to a vector, and then inStop,
// which leaves room for a command and a vector.
//
// func decodeAVX2(out, stream []byte, in, written int) (nextIn, nextWritten int)
TEXT ·decodeAVX2(SB), 0, $2088-80
	MOVQ out_base+0(FP), OUT
	MOVQ out_len+8(FP), TO_STOP
	SUBQ $(const_block+const_shortRepeat), TO_STOP
	MOVQ written+56(FP), TO
	MOVQ stream_base+24(FP), IN
	MOVQ stream_len+32(FP), AX
	LEAQ -(4+const_vector)(IN)(AX*1), AX
	MOVQ AX, inStop-8(SP)
	ADDQ in+48(FP), IN
	LEAQ ·forms(SB), FORMS
	SPREAD(0, ZEROS)
	SPREAD(1, ONES)
	SPREAD(3, THREES)
	SPREAD(4, FOURS)
	SPREAD(0x0F, LOW_FOUR)
	SPREAD(0x1F, LOW_FIVE)
	VBROADCASTI128 ·widths(SB), WIDTHS
	XORL           ZERO, ZERO // only now, as in a plugin the line above overwrites R15

nextChunk:
	MOVQ    inStop-8(SP), AX
	CMPQ    IN, AX
	JGE     done
	CMPQ    TO, TO_STOP
	JGE     done
	LEAQ    const_chunk(IN), CHUNK_END
	CMPQ    CHUNK_END, AX
	CMOVQGT AX, CHUNK_END
	LEAQ    (const_vector-1)(SP), AHEAD
	ANDQ    $-const_vector, AHEAD
	SUBQ    IN, AHEAD
	MOVQ    IN, AX

	// Y0 has first bytes, Y1 their widths, and Y2 their literals.
survey:
	VMOVDQU   (AX), Y0
	VPSRLW    $4, Y0, Y1
	VPAND     LOW_FOUR, Y1, Y1
	VPSHUFB   Y1, WIDTHS, Y1
	VMOVDQU   1(AX), Y2
	VPSRLW    $6, Y2, Y2
	VPCMPEQB  THREES, Y1, Y3
	VPBLENDVB Y3, Y2, Y0, Y2
	VPAND     THREES, Y2, Y2
	VPAND     LOW_FIVE, Y0, Y0
	VPSLLW    $2, Y0, Y0
	VPADDB    FOURS, Y0, Y0
	VPCMPEQB  ONES, Y1, Y3
	VPBLENDVB Y3, Y0, Y2, Y2
	VPADDB    Y2, Y1, Y1
	VPSUBB    Y2, ZEROS, Y2
	VMOVDQU   Y1, (AX)(AHEAD*1)
	VMOVDQU   Y2, const_chunk(AX)(AHEAD*1)
	ADDQ      $const_vector, AX
	CMPQ      AX, CHUNK_END
	JLT       survey

	PCALIGN $64

command:
	MOVBLZX (IN)(AHEAD*1), SIZE
	MOVBQSX const_chunk(IN)(AHEAD*1), LITERALS
	CMPQ    LITERALS, $-const_block
	JLT     manyLiterals
	MOVBLZX (IN), BX
	MOVBEL  (IN), LENGTH
	MOVL    formTable_distanceBits(FORMS)(BX*4), DISTANCE
	BEXTRL  DISTANCE, LENGTH, DISTANCE
	ADDL    formTable_distance(FORMS)(BX*4), DISTANCE
	ANDL    formTable_lengthMask(FORMS)(BX*4), LENGTH
	ADDL    formTable_length(FORMS)(BX*4), LENGTH

	ADDQ    SIZE, IN
	VMOVDQU (IN)(LITERALS*1), X0
	VMOVDQU X0, (OUT)(TO*1)
	SUBQ    LITERALS, TO

	MOVQ TO, FROM
	SUBQ DISTANCE, FROM
	JCS  takeBack
	CMPL LENGTH, DISTANCE
	JHI  overlapping
	CMPL LENGTH, $const_shortRepeat
	JHI  longRepeat

	// A load that spans recent stores stalls, and most repeats are of a word or less. Those read their block from
	// the start of the output instead, which costs less than a branch.
	MOVQ    (OUT)(FROM*1), BX
	MOVQ    BX, (OUT)(TO*1)
	CMPL    LENGTH, $8
	CMOVQLS ZERO, FROM
	VMOVDQU 8(OUT)(FROM*1), X0
	VMOVDQU X0, 8(OUT)(TO*1)
	ADDQ    LENGTH, TO

next:
	CMPQ TO, TO_STOP
	JGE  done
	CMPQ IN, CHUNK_END
	JLT  command
	JMP  nextChunk

longRepeat:
	END_OF_REPEAT

vectors:
	VMOVDQU (OUT)(FROM*1), Y0
	VMOVDQU Y0, (OUT)(TO*1)
	ADDQ    $const_vector, FROM
	ADDQ    $const_vector, TO
	CMPQ    TO, BX
	JLT     vectors
	MOVQ    BX, TO
	JMP     next

overlapping:
	END_OF_REPEAT
	CMPL           DISTANCE, $const_block
	JCC            blocks
	IMUL3L         $tiling__size, DISTANCE, DISTANCE
	LEAQ           ·tilings(SB), CX
	VBROADCASTI128 (OUT)(FROM*1), Y0
	VPSHUFB        tiling_shuffle(CX)(DISTANCE*1), Y0, Y0
	MOVQ           tiling_step(CX)(DISTANCE*1), CX

tile:
	VMOVDQU Y0, (OUT)(TO*1)
	ADDQ    CX, TO
	CMPQ    TO, BX
	JLT     tile
	MOVQ    BX, TO
	JMP     next

blocks:
	VMOVDQU (OUT)(FROM*1), X0
	VMOVDQU X0, (OUT)(TO*1)
	VMOVDQU 16(OUT)(FROM*1), X0
	VMOVDQU X0, 16(OUT)(TO*1)
	ADDQ    $32, FROM
	ADDQ    $32, TO
	CMPQ    TO, BX
	JLT     blocks
	MOVQ    BX, TO
	JMP     next

	// As many as there can be: that is quicker than a loop whose end cannot be foreseen. Such a command repeats nothing.
	// The stop command comes here too, as it seems to have more literals than any other.
manyLiterals:
	CMPQ    LITERALS, $-const_maxLiterals
	JLT     done
	LEAQ    const_maxLiterals(IN), AX
	CMPQ    AX, inStop-8(SP)
	JGE     lastLiterals
	LEAQ    const_maxLiterals(TO), AX
	CMPQ    AX, TO_STOP
	JGE     lastLiterals
	VMOVDQU 1(IN), Y0
	VMOVDQU Y0, (OUT)(TO*1)
	VMOVDQU 33(IN), Y0
	VMOVDQU Y0, 32(OUT)(TO*1)
	VMOVDQU 65(IN), Y0
	VMOVDQU Y0, 64(OUT)(TO*1)
	VMOVDQU 97(IN), X0
	VMOVDQU X0, 96(OUT)(TO*1)
	ADDQ    SIZE, IN
	SUBQ    LITERALS, TO
	JMP     next

lastLiterals:
	LEAQ (IN)(SIZE*1), AX
	CMPQ AX, inStop-8(SP)
	JGE  done
	LEAQ (TO)(SIZE*1), BX
	CMPQ BX, TO_STOP
	JGE  done
	MOVQ AX, IN
	SUBQ LITERALS, TO
	LEAQ (OUT)(TO*1), BX

someLiterals:
	VMOVDQU (IN)(LITERALS*1), Y0
	VMOVDQU Y0, (BX)(LITERALS*1)
	ADDQ    $const_vector, LITERALS
	JLT     someLiterals
	JMP     next

	// The careful loop gets the whole command.
takeBack:
	SUBQ SIZE, IN
	ADDQ LITERALS, TO

done:
	VZEROUPPER
	SUBQ stream_base+24(FP), IN
	MOVQ IN, nextIn+64(FP)
	MOVQ TO, nextWritten+72(FP)
	RET
